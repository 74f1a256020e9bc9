package io.stagecoach.processor;

import io.stagecoach.processor.OptionType.Kind;
import io.stagecoach.processor.RecordNotes.Note;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Checks a record of options and describes them. */
final class OptionReader {
    private final RecordNotes notes;
    private final Problems problems;
    private final Set<TypeElement> enclosing = new HashSet<>();

    OptionReader(RecordNotes notes, Problems problems) {
        this.notes = notes;
        this.problems = problems;
    }

    /**
     * Describes each component.
     *
     * @param use where the record is used, which takes the blame if it has no source here
     * @param reserved names that no component may have
     */
    List<Json> read(TypeElement record, Element use, Set<String> reserved) throws IOException {
        boolean source = notes.isSource(record.getQualifiedName().toString());
        problems.requirePublic(record, source ? record : use);
        enclosing.add(record);
        Map<String, Note> noted = notes.of(record);
        List<Json> options = new ArrayList<>();
        for (RecordComponentElement component : record.getRecordComponents()) {
            Option option = new Option(record, component, source ? fieldOf(record, component) : use);
            if (reserved.contains(option.name)) {
                option.refuse("has a name that the pipeline itself uses. Rename it.");
            }
            option.describe(Objects.requireNonNull(noted.get(option.name))).ifPresent(options::add);
        }
        enclosing.remove(record);
        return options;
    }

    /** JDK 17 knows the position of a component's field, but not of the component. */
    private static Element fieldOf(TypeElement record, RecordComponentElement component) {
        return ElementFilter.fieldsIn(record.getEnclosedElements()).stream()
                .filter(field -> field.getSimpleName().equals(component.getSimpleName()))
                .map(Element.class::cast)
                .findFirst()
                .orElse(component);
    }

    private static List<? extends TypeMirror> argumentsOf(TypeMirror type) {
        return type instanceof DeclaredType declared ? declared.getTypeArguments() : List.of();
    }

    private final class Option {
        private final TypeElement record;
        private final RecordComponentElement component;
        private final Element at;
        private final String name;

        Option(TypeElement record, RecordComponentElement component, Element at) {
            this.record = record;
            this.component = component;
            this.at = at;
            this.name = component.getSimpleName().toString();
        }

        Optional<Json> describe(Note note) throws IOException {
            TypeMirror declared = component.asType();
            boolean optional = Api.nameOf(declared).equals("java.util.Optional")
                    && !argumentsOf(declared).isEmpty();
            OptionType type =
                    typeOf(optional ? argumentsOf(declared).get(0) : declared).orElse(null);
            if (type == null) {
                return Optional.empty();
            }
            Optional<String> fallback = Api.value(component, Api.DEFAULT, "value", String.class);
            Optional<Long> min = Api.value(component, Api.RANGE, "min", Long.class);
            Optional<Long> max = Api.value(component, Api.RANGE, "max", Long.class);
            if (Api.annotation(component, Api.RANGE).isPresent() && !type.holdsNumbers()) {
                refuse("is not a number. Remove its @Range.");
            } else if (min.isPresent() && max.isPresent() && min.get() > max.get()) {
                refuse("has a @Range that holds nothing. Make min at most max.");
            } else {
                fallback.ifPresent(text -> checkDefault(text, type, min, max));
            }
            if (type.isComplete() && !optional && !note.nullable()) {
                fallback = Optional.of("{}");
            }
            boolean mayBeLeftOut = optional
                    || fallback.isPresent()
                    || type.isContainer()
                    || (declared.getKind().isPrimitive() ? type.kind() == Kind.BOOLEAN : note.nullable());
            Json json = new Json()
                    .put("name", name)
                    .put("doc", note.doc())
                    .put("required", !mayBeLeftOut)
                    .put("tuning", Api.annotation(component, Api.TUNING).isPresent())
                    .put("type", type.json());
            fallback.ifPresent(text -> json.put("default", text));
            min.ifPresent(bound -> json.put("min", bound));
            max.ifPresent(bound -> json.put("max", bound));
            return Optional.of(json);
        }

        private void checkDefault(String text, OptionType type, Optional<Long> min, Optional<Long> max) {
            Optional<String> refusal = type.refusal(text);
            if (refusal.isPresent()) {
                refuse("can't have this @Default. " + refusal.get());
            } else if (min.filter(bound -> compare(text, bound) < 0).isPresent()
                    || max.filter(bound -> compare(text, bound) > 0).isPresent()) {
                refuse("has the @Default " + text + ", which is outside its @Range. Change one of them.");
            }
        }

        private static int compare(String number, long bound) {
            return new BigDecimal(number).compareTo(BigDecimal.valueOf(bound));
        }

        private Optional<OptionType> typeOf(TypeMirror type) throws IOException {
            List<? extends TypeMirror> arguments = argumentsOf(type);
            if (!problems.resolves(type) || !arguments.stream().allMatch(problems::resolves)) {
                return Optional.empty();
            }
            String typeName = Api.nameOf(type);
            Optional<OptionType> simple = OptionType.simple(typeName);
            if (simple.isPresent()) {
                return simple;
            }
            if (typeName.equals("java.util.List") && !arguments.isEmpty()) {
                return typeOf(arguments.get(0)).map(element -> OptionType.container(Kind.LIST, element));
            }
            if (typeName.equals("java.util.Map") && !arguments.isEmpty()) {
                return Api.nameOf(arguments.get(0)).equals("java.lang.String")
                        ? typeOf(arguments.get(1)).map(element -> OptionType.container(Kind.MAP, element))
                        : refuse("is a map whose keys are not text. Use Map<String, ...>.");
            }
            if (type.getKind() == TypeKind.DECLARED) {
                TypeElement element = Api.elementOf(type);
                if (element.getKind() == ElementKind.ENUM) {
                    return enumOf(element);
                }
                if (element.getKind() == ElementKind.RECORD) {
                    return enclosing.contains(element)
                            ? refuse("makes " + element.getSimpleName() + " hold itself. Use Object for a tree.")
                            : Optional.of(OptionType.recordOf(read(element, at, Set.of())));
                }
            }
            return refuse("can't hold a " + type + ". Use String, boolean, int, long, double, BigDecimal, Duration,"
                    + " Path, URI, Charset, Secret, Template, Keys, Object, an enum, a record, or a List<T> or"
                    + " Map<String, T> of these.");
        }

        private Optional<OptionType> enumOf(TypeElement type) {
            List<String> values = type.getEnclosedElements().stream()
                    .filter(member -> member.getKind() == ElementKind.ENUM_CONSTANT)
                    .map(constant -> constant.getSimpleName().toString())
                    .map(constant -> constant.toLowerCase(Locale.ROOT).replace('_', '-'))
                    .toList();
            return Set.copyOf(values).size() == values.size()
                    ? Optional.of(OptionType.enumOf(values))
                    : refuse("is an enum with constants that differ only in case. Rename one.");
        }

        private Optional<OptionType> refuse(String complaint) {
            problems.add(at, "The option \"" + name + "\" of " + record.getSimpleName() + " " + complaint);
            return Optional.empty();
        }
    }
}
