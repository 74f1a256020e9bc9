package io.stagecoach.processor;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** Checks one stage class and describes it. */
final class StageReader {
    private static final int FORMAT = 1;

    private final Elements elements;
    private final Types types;
    private final RecordNotes notes;
    private final TypeElement stage;
    private final Problems problems;

    StageReader(ProcessingEnvironment environment, RecordNotes notes, TypeElement stage, Problems problems) {
        this.elements = environment.getElementUtils();
        this.types = environment.getTypeUtils();
        this.notes = notes;
        this.stage = stage;
        this.problems = problems;
    }

    static String nameOf(TypeElement stage) {
        return Api.value(stage, Api.STAGE, "name", String.class).orElse("");
    }

    /** The descriptor, which is only good if no problem was found. */
    Json read() throws IOException {
        String name = nameOf(stage);
        if (!name.matches("[a-z0-9]+(-[a-z0-9]+)*")) {
            problems.add(
                    stage,
                    "\"" + name + "\" is not a stage name."
                            + " Use lower-case letters and digits joined by hyphens, as in \"http-source\".");
        }
        boolean sideInput = is("JoiningProcessor");
        return new Json()
                .put("format", FORMAT)
                .put("sdk", sdkLevel())
                .put("name", name)
                .put("kind", kind())
                .put("sideInput", sideInput)
                .put("doc", Javadoc.parse(elements.getDocComment(stage)).description())
                .put("options", checkClass() ? options(sideInput) : List.of());
    }

    private Object sdkLevel() {
        return ElementFilter.fieldsIn(elements.getTypeElement(Api.PROVIDER).getEnclosedElements()).stream()
                .filter(field -> field.getSimpleName().contentEquals("SDK_LEVEL"))
                .map(field -> Objects.requireNonNull(field.getConstantValue()))
                .findFirst()
                .orElseThrow();
    }

    private String kind() {
        problems.resolves(stage.getSuperclass());
        stage.getInterfaces().forEach(problems::resolves);
        List<String> kinds =
                Stream.of("Source", "Processor", "Target").filter(this::is).toList();
        if (kinds.size() == 1) {
            return kinds.get(0).toLowerCase(Locale.ROOT);
        }
        problems.add(
                stage,
                kinds.isEmpty()
                        ? "Make " + stage.getSimpleName() + " implement Source, Processor or Target."
                        : stage.getSimpleName() + " is a " + String.join(" and a ", kinds)
                                + ". Write a class for each.");
        return "";
    }

    private boolean is(String apiInterface) {
        return types.isSubtype(
                types.erasure(stage.asType()),
                elements.getTypeElement(Api.PACKAGE + apiInterface).asType());
    }

    /** Returns whether the stage is a class whose constructors are worth checking. */
    private boolean checkClass() {
        problems.requirePublic(stage, stage);
        Set<Modifier> modifiers = stage.getModifiers();
        if (modifiers.contains(Modifier.ABSTRACT) || stage.getKind() == ElementKind.ENUM) {
            problems.add(
                    stage,
                    "The runtime can't construct " + stage.getSimpleName()
                            + ". Put @Stage on a class that is not abstract.");
            return false;
        }
        if (stage.getNestingKind().isNested() && !modifiers.contains(Modifier.STATIC)) {
            problems.add(stage, "Make " + stage.getSimpleName() + " static, so that the runtime can construct it.");
        }
        return stage.getModifiers().contains(Modifier.PUBLIC);
    }

    private List<Json> options(boolean sideInput) throws IOException {
        List<ExecutableElement> constructors = ElementFilter.constructorsIn(stage.getEnclosedElements()).stream()
                .filter(constructor -> constructor.getModifiers().contains(Modifier.PUBLIC))
                .toList();
        if (constructors.size() != 1) {
            Element at = constructors.isEmpty() ? stage : constructors.get(1);
            problems.add(at, "Give " + stage.getSimpleName() + " exactly one public constructor.");
            return List.of();
        }
        Set<String> reserved = sideInput
                ? Set.of("id", "type", "input", "isolation", "with")
                : Set.of("id", "type", "input", "isolation");
        List<Json> options = null;
        boolean context = false;
        for (VariableElement parameter : constructors.get(0).getParameters()) {
            TypeMirror type = parameter.asType();
            if (!context && Api.nameOf(type).equals(Api.CONTEXT)) {
                context = true;
            } else if (options == null && isRecord(type)) {
                options = new OptionReader(notes, problems).read(Api.elementOf(type), parameter, reserved);
            } else if (problems.resolves(type)) {
                problems.add(
                        parameter,
                        "A stage's constructor takes at most one record of options and one Context. Remove \""
                                + parameter.getSimpleName() + "\", or make it a component of the record.");
            }
        }
        return options == null ? List.of() : options;
    }

    private static boolean isRecord(TypeMirror type) {
        return type.getKind() == TypeKind.DECLARED && Api.elementOf(type).getKind() == ElementKind.RECORD;
    }
}
