package io.stagecoach.runtime.pipeline;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Keys;
import io.stagecoach.api.Template;
import io.stagecoach.runtime.document.Node;
import io.stagecoach.runtime.document.Position;
import io.stagecoach.runtime.document.Yaml;
import io.stagecoach.runtime.library.OptionSpec;
import io.stagecoach.runtime.library.OptionType;
import io.stagecoach.runtime.log.Secrets;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Checks what a pipeline gives for a set of options against what they declare, and turns it into values. */
final class OptionBinder {
    /** The options that hold a script, if they are templates. */
    private static final List<String> PROGRAMS = List.of("script", "init", "destroy");

    private final Substitution substitution;
    private final Secrets secrets;
    private final Problems problems;
    private final List<OptionGrants.Written> written = new ArrayList<>();

    /**
     * Checked options.
     *
     * @param identity the options that decide which rows move where, as text: no secrets, tuning or defaults
     * @param written each single value that the pipeline gave
     */
    record Bound(Map<String, Object> values, String identity, List<OptionGrants.Written> written) {}

    /** One value's place among the options, and the identity that it adds to, unless it is secret or tuning. */
    private record Slot(
            String path,
            OptionSpec spec,
            boolean secret,
            @Nullable StringBuilder identity) {
        Slot member(String name, OptionSpec memberSpec) {
            boolean hidden = secret || Secrets.isSecretName(name);
            return new Slot(
                    path.isEmpty() ? name : path + "." + name,
                    memberSpec,
                    hidden,
                    hidden || memberSpec.tuning() ? null : identity);
        }
    }

    OptionBinder(Substitution substitution, Secrets secrets, Problems problems) {
        this.substitution = substitution;
        this.secrets = secrets;
        this.problems = problems;
    }

    /**
     * Binds the options, and adds a problem for each that is unknown, missing or wrong.
     *
     * @param owner what messages call the thing that has these options
     * @param reserved names that the caller reads itself
     */
    Bound bind(String owner, List<OptionSpec> specs, Node.Members given, Set<String> reserved) {
        StringBuilder identity = new StringBuilder();
        written.clear();
        OptionSpec root = new OptionSpec("", "", OptionType.of(OptionType.Kind.RECORD), true, null, 0, 0, false);
        Map<String, Object> values = members(owner, specs, given, reserved, new Slot("", root, false, identity));
        return new Bound(values, identity.toString(), List.copyOf(written));
    }

    private Map<String, Object> members(
            String owner, List<OptionSpec> specs, Node.Members given, Set<String> reserved, Slot parent) {
        List<String> names =
                new ArrayList<>(specs.stream().map(OptionSpec::name).toList());
        names.addAll(new TreeSet<>(reserved));
        StringBuilder offers = new StringBuilder();
        reportSplitValues(given, parent).members().forEach((name, member) -> {
            if (!names.contains(name)) {
                String shown = Yaml.shown(name);
                String offer = parent.path().isEmpty() && isSetting(name)
                        ? " It is a setting of the whole pipeline: move it above `stages:`, with no indentation."
                        : Suggestions.offer(name.replaceFirst("(?s)[:=].*", ""), names);
                offers.append(offer.endsWith("?") ? offer : "");
                problems.add(member.position(), owner + " has no option \"" + shown + "\"." + offer);
            }
        });
        Map<String, Object> values = new LinkedHashMap<>();
        for (OptionSpec spec : specs) {
            Slot slot = parent.member(spec.name(), spec);
            Node.Member member = given.members().get(spec.name());
            Node node =
                    member != null && isWord(member.value(), spec.type()) ? member.value() : given.find(spec.name());
            Object value = null;
            if (node != null) {
                value = value(node, spec.type(), slot);
            } else if (spec.fallback() != null && spec.type().kind() == OptionType.Kind.RECORD) {
                value = value(new Node.Members(Map.of(), given.position()), spec.type(), slot);
            } else if (spec.fallback() != null) {
                value = parse(Template.of(spec.fallback()), spec.type(), slot, given.position());
            } else if (spec.required() && offers.indexOf('"' + spec.name() + '"') < 0) {
                problems.add(
                        given.position(),
                        owner + " needs the option \"" + spec.name() + "\""
                                + (spec.doc().isEmpty() ? "" : ": " + spec.doc()));
            }
            if (value != null) {
                values.put(spec.name(), value);
            }
        }
        return values;
    }

    /** A stage's {@code name} is more likely its id. */
    private static boolean isSetting(String name) {
        return !name.equals("name")
                && Settings.SPECS.stream().anyMatch(spec -> spec.name().equals(name));
    }

    private @Nullable Object value(Node node, OptionType type, Slot slot) {
        OptionType.Kind kind = type.kind();
        boolean any = kind == OptionType.Kind.ANY;
        if (kind == OptionType.Kind.KEYS) {
            return keys(node, type, slot);
        } else if (kind == OptionType.Kind.RECORD && node instanceof Node.Members members) {
            return members('"' + slot.path() + '"', type.options(), members, Set.of(), slot);
        } else if (slot.spec().isSwitch() && node instanceof Node.Scalar scalar) {
            boolean on = Boolean.TRUE.equals(scalar(scalar, OptionType.of(OptionType.Kind.BOOLEAN), slot));
            return on ? value(new Node.Members(Map.of(), node.position()), type, slot) : null;
        } else if ((kind == OptionType.Kind.MAP || any) && node instanceof Node.Members members) {
            Map<String, @Nullable Object> values = new LinkedHashMap<>();
            reportSplitValues(members, slot)
                    .members()
                    .forEach((name, member) ->
                            values.put(name, value(member.value(), type.elements(), slot.member(name, slot.spec()))));
            return values;
        } else if (kind == OptionType.Kind.LIST || (any && node instanceof Node.Items)) {
            List<@Nullable Object> values = new ArrayList<>();
            for (Node item : node instanceof Node.Items items ? items.items() : List.of(node)) {
                values.add(value(item, type.elements(), slot));
            }
            return values;
        } else if (node instanceof Node.Scalar scalar
                && kind != OptionType.Kind.MAP
                && kind != OptionType.Kind.RECORD) {
            return scalar(scalar, type, slot);
        } else if (node instanceof Node.Empty word && isWord(word, type)) {
            if (word.spelling().startsWith("N")) {
                return scalar(new Node.Scalar(word.spelling(), word.position()), type, slot);
            }
            problems.add(
                    word.position(),
                    "\"" + slot.path() + "\" is " + word.spelling()
                            + ", which YAML reads as no value. Put it in quotes if it is the text, or else leave the option out.");
        } else if (!any) {
            mismatch(node.position(), slot, type.describe(), node.describe());
        }
        return null;
    }

    /** Whether text is wanted, and there is a word that YAML takes for null, as in {@code nullText: NULL}. */
    private static boolean isWord(Node node, OptionType type) {
        return node instanceof Node.Empty empty
                && !empty.spelling().isEmpty()
                && (type.kind() == OptionType.Kind.TEXT || type.kind() == OptionType.Kind.TEMPLATE);
    }

    private Node.Members reportSplitValues(Node.Members given, Slot parent) {
        return SplitValues.without(
                given,
                (name, position) -> problems.add(
                        position,
                        "\"" + parent.member(name, parent.spec()).path()
                                + "\" ends at its first comma. Inside braces, a value with a comma needs quotes."));
    }

    private @Nullable Keys keys(Node node, OptionType type, Slot slot) {
        OptionType.Kind kind = node instanceof Node.Members ? OptionType.Kind.MAP : OptionType.Kind.LIST;
        Object given =
                value(node, new OptionType(kind, List.of(), OptionType.of(OptionType.Kind.TEXT), List.of()), slot);
        List<String> own = texts(given instanceof Map<?, ?> map ? map.keySet() : (List<?>) requireNonNull(given));
        if (own.isEmpty()) {
            mismatch(node.position(), slot, type.describe(), "empty");
            return null;
        }
        return new Keys(own, given instanceof Map<?, ?> map ? texts(map.values()) : own);
    }

    private static List<String> texts(Collection<?> values) {
        return values.stream().map(String::valueOf).toList();
    }

    private @Nullable Object scalar(Node.Scalar scalar, OptionType type, Slot slot) {
        boolean secret = slot.secret() || type.kind() == OptionType.Kind.SECRET;
        StringBuilder identity = secret ? null : slot.identity();
        Template template;
        try {
            template = substitution.resolve(
                    scalar,
                    slot.path(),
                    type.kind() == OptionType.Kind.SECRET
                            || Secrets.isSecretName(slot.spec().name()),
                    identity != null,
                    type.kind() == OptionType.Kind.TEMPLATE && PROGRAMS.contains(slot.path()));
        } catch (IllegalArgumentException e) {
            problems.add(scalar.position(), String.valueOf(e.getMessage()));
            return null;
        }
        String text = Substitution.join(template);
        if (secret) {
            secrets.add(text);
            template.values().forEach(secrets::add);
            secrets.addCredentialsOf(text);
        } else if (text.contains("://") || text.startsWith("jdbc:")) {
            secrets.addCredentialsOf(text);
            text = Secrets.withoutCredentials(text);
        }
        if (identity != null) {
            identity.append(slot.path()).append('=').append(text).append('\0');
        }
        Object value = parse(template, type, slot, scalar.position());
        if (value != null) {
            written.add(new OptionGrants.Written(slot.path(), value, scalar.position()));
        }
        if (value instanceof String quorum && slot.path().equals(Quorum.OPTION)) {
            for (String host : Quorum.everyPortOf(quorum)) {
                written.add(new OptionGrants.Written(slot.path(), host, scalar.position()));
            }
        }
        return value;
    }

    private @Nullable Object parse(Template template, OptionType type, Slot slot, Position position) {
        String text = Substitution.join(template);
        Object value;
        try {
            value = type.kind() == OptionType.Kind.TEMPLATE
                    ? template
                    : Scalars.parse(text, type, substitution.folderOf(position));
        } catch (IllegalArgumentException e) {
            mismatch(position, slot, type.describe(), '"' + text + '"');
            return null;
        }
        OptionSpec spec = slot.spec();
        if (value instanceof Number number) {
            BigDecimal exact = new BigDecimal(number.toString());
            if (spec.min() != Long.MIN_VALUE && exact.compareTo(BigDecimal.valueOf(spec.min())) < 0) {
                mismatch(position, slot, "at least " + spec.min(), text);
            } else if (spec.max() != Long.MAX_VALUE && exact.compareTo(BigDecimal.valueOf(spec.max())) > 0) {
                mismatch(position, slot, "at most " + spec.max(), text);
            }
        }
        return value;
    }

    private void mismatch(Position position, Slot slot, String wanted, String found) {
        problems.add(position, "\"" + slot.path() + "\" must be " + wanted + ", not " + found);
    }
}
