package io.stagecoach.jdbc.dialect;

import org.jspecify.annotations.Nullable;

/**
 * Why the server refused a statement, when one of its rows is at fault.
 *
 * @param column the column at fault, if the server names it
 * @param row which of the statement's rows is probably at fault, from 0; negative if the server gives no hint
 */
public record Refusal(String reason, @Nullable String column, long row) {
    public static Refusal of(String reason) {
        return new Refusal(reason, null, -1);
    }
}
