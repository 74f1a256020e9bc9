package io.stagecoach.runtime.library;

import io.stagecoach.runtime.document.Json;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What an option holds.
 *
 * @param constants an enum's values
 * @param element the type of a list's or map's elements
 * @param options a record's own options
 */
public record OptionType(
        Kind kind, List<String> constants, @Nullable OptionType element, List<OptionSpec> options) {
    /** The kinds of value that the SDK allows. */
    public enum Kind {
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
        RECORD
    }

    public static OptionType of(Kind kind) {
        return new OptionType(kind, List.of(), null, List.of());
    }

    static OptionType read(Json json) {
        return new OptionType(
                Kind.valueOf(json.text("kind").toUpperCase(Locale.ROOT)),
                json.has("values") ? json.texts("values") : List.of(),
                json.has("element") ? read(json.object("element")) : null,
                OptionSpec.readAll(json));
    }

    /** The type of a list's or map's elements. */
    public OptionType elements() {
        return element == null ? of(Kind.ANY) : element;
    }

    /** The type in a user's words. */
    public String describe() {
        return switch (kind) {
            case TEXT, TEMPLATE -> "text";
            case BOOLEAN -> "true or false";
            case INT, LONG -> "a whole number";
            case DOUBLE, DECIMAL -> "a number";
            case DURATION -> "a duration such as 500ms, 30s or 5m";
            case PATH -> "a path";
            case URI -> "a URL";
            case CHARSET -> "an encoding such as UTF-8";
            case SECRET -> "a secret";
            case KEYS -> "a list of names, or a map from this input's names to the other's";
            case ANY -> "any value";
            case ENUM -> "one of " + String.join(", ", constants);
            case LIST -> "a list, each " + elements().describe();
            case MAP -> "a map, each " + elements().describe();
            case RECORD ->
                options.stream()
                        .map(option -> option.name() + ": ...")
                        .collect(Collectors.joining(", ", "a map like {", "}"));
        };
    }
}
