package io.stagecoach.runtime.library;

import io.stagecoach.runtime.document.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One option of a stage.
 *
 * @param fallback the default, as a pipeline would write it
 * @param tuning whether it can change without changing the rows
 */
public record OptionSpec(
        String name,
        String doc,
        OptionType type,
        boolean required,
        @Nullable String fallback,
        long min,
        long max,
        boolean tuning) {

    /** Whether this is a record that may be absent or empty, for which {@code false} and {@code true} may stand. */
    public boolean isSwitch() {
        return type.kind() == OptionType.Kind.RECORD
                && fallback == null
                && type.options().stream().noneMatch(OptionSpec::required);
    }

    static List<OptionSpec> readAll(Json owner) {
        return owner.has("options")
                ? owner.objects("options").stream().map(OptionSpec::read).toList()
                : List.of();
    }

    private static OptionSpec read(Json json) {
        return new OptionSpec(
                json.text("name"),
                json.text("doc"),
                OptionType.read(json.object("type")),
                json.flag("required"),
                json.has("default") ? json.text("default") : null,
                json.has("min") ? json.number("min") : Long.MIN_VALUE,
                json.has("max") ? json.number("max") : Long.MAX_VALUE,
                json.flag("tuning"));
    }
}
