package io.stagecoach.processor;

import java.math.BigDecimal;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The type of an option.
 *
 * @param values what an enum accepts; empty for other kinds
 * @param holdsNumbers whether it is a number, or a list or map of numbers
 * @param isComplete whether it is a record that needs none of its options given
 * @param json the type as the descriptor holds it
 */
record OptionType(Kind kind, List<String> values, boolean holdsNumbers, boolean isComplete, Json json) {
    enum Kind {
        TEXT,
        BOOLEAN,
        INT,
        LONG,
        DOUBLE,
        DECIMAL,
        DURATION,
        PATH,
        URI,
        CHARSET,
        SECRET,
        TEMPLATE,
        KEYS,
        ANY,
        ENUM,
        LIST,
        MAP,
        RECORD;

        String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static Optional<OptionType> simple(String typeName) {
        Kind kind = switch (typeName) {
            case "java.lang.String" -> Kind.TEXT;
            case "boolean", "java.lang.Boolean" -> Kind.BOOLEAN;
            case "int", "java.lang.Integer" -> Kind.INT;
            case "long", "java.lang.Long" -> Kind.LONG;
            case "double", "java.lang.Double" -> Kind.DOUBLE;
            case "java.math.BigDecimal" -> Kind.DECIMAL;
            case "java.time.Duration" -> Kind.DURATION;
            case "java.nio.file.Path" -> Kind.PATH;
            case "java.net.URI" -> Kind.URI;
            case "java.nio.charset.Charset" -> Kind.CHARSET;
            case Api.PACKAGE + "Secret" -> Kind.SECRET;
            case Api.PACKAGE + "Template" -> Kind.TEMPLATE;
            case Api.PACKAGE + "Keys" -> Kind.KEYS;
            case "java.lang.Object" -> Kind.ANY;
            default -> null;
        };
        boolean number = kind == Kind.INT || kind == Kind.LONG || kind == Kind.DOUBLE || kind == Kind.DECIMAL;
        return kind == null
                ? Optional.empty()
                : Optional.of(new OptionType(kind, List.of(), number, false, json(kind)));
    }

    static OptionType enumOf(List<String> values) {
        return new OptionType(Kind.ENUM, values, false, false, json(Kind.ENUM).put("values", values));
    }

    static OptionType container(Kind kind, OptionType element) {
        return new OptionType(
                kind, List.of(), element.holdsNumbers(), false, json(kind).put("element", element.json()));
    }

    static OptionType recordOf(List<Json> options) {
        boolean complete = options.stream().noneMatch(option -> option.isTrue("required"));
        return new OptionType(
                Kind.RECORD, List.of(), false, complete, json(Kind.RECORD).put("options", options));
    }

    private static Json json(Kind kind) {
        return new Json().put("kind", kind.label());
    }

    boolean isContainer() {
        return kind == Kind.LIST || kind == Kind.MAP;
    }

    /** What to do about a default that this type can't take; nothing if it can. */
    Optional<String> refusal(String text) {
        return switch (kind) {
            case TEXT, TEMPLATE, ANY -> Optional.empty();
            case BOOLEAN -> unless(text.matches("true|false"), "Write true or false.");
            case INT -> unless(parses(() -> Integer.valueOf(text)), "Write a whole number that fits an int.");
            case LONG -> unless(parses(() -> Long.valueOf(text)), "Write a whole number that fits a long.");
            case DOUBLE ->
                unless(
                        parses(() -> new BigDecimal(text)) && Double.isFinite(Double.parseDouble(text)),
                        "Write a number that fits a double, such as 0.5.");
            case DECIMAL -> unless(parses(() -> new BigDecimal(text)), "Write a number such as 12.50.");
            case DURATION ->
                unless(text.matches("\\d{1,9}(ms|s|m|h|d)"), "Write a duration such as 500ms, 30s, 5m, 2h or 1d.");
            case PATH -> unless(parses(() -> Path.of(text)), "Write a file's path.");
            case URI -> unless(parses(() -> URI.create(text)), "Write a URI such as https://example.com/orders.");
            case CHARSET -> unless(parses(() -> Charset.forName(text)), "Name a character set such as UTF-8.");
            case ENUM -> unless(values.contains(text), "Write one of " + String.join(", ", values) + ".");
            case SECRET -> Optional.of("A secret does not belong in code: remove it, or use Optional<Secret>.");
            case KEYS -> Optional.of("Remove it, and use Optional<Keys>.");
            case LIST, MAP -> Optional.of("Remove it: a " + kind.label() + " that is left out is empty.");
            case RECORD -> Optional.of("Remove it, and give the record's own components their defaults.");
        };
    }

    private static Optional<String> unless(boolean valid, String advice) {
        return valid ? Optional.empty() : Optional.of(advice);
    }

    private static boolean parses(Supplier<?> parser) {
        try {
            return parser.get() != null;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }
}
