package io.stagecoach.stage.transform.columns;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Why one row is an error row. */
public record Fault(String code, @Nullable String field, String message) {
    private static final int SHOWN_CHARACTERS = 60;

    /** A value that a type can't hold. */
    public static Fault ofValue(@Nullable String field, @Nullable Object value, Type type, String reason) {
        String text = StringUtils.abbreviate(String.valueOf(value), SHOWN_CHARACTERS);
        // Cutting may have left half a character.
        String shown = '"' + new String(text.getBytes(UTF_8), UTF_8) + '"';
        String place = field == null ? "" : " in field \"" + field + '"';
        return new Fault(ValueException.CODE, field, shown + place + " can't be read as " + type + ": " + reason);
    }
}
