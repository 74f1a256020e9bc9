package io.stagecoach.api;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The fields that an {@code errors} output adds to a row. A target that has no place for them leaves them out. */
public final class ErrorFields {
    /** The rejecting stage's id, and the code, field and message that it gave. */
    public static final List<Field> ALL = List.of(
            Field.of("error_stage", Type.TEXT),
            Field.of("error_code", Type.TEXT),
            Field.of("error_field", Type.TEXT),
            Field.of("error_message", Type.TEXT));

    /** A further field of rows that came among changes, which names the row's operation in lower case. */
    public static final String OPERATION = "error_operation";

    /** How a CSV file keeps the operation if it has no column for it. */
    private static final String IN_MESSAGE = '"' + OPERATION + "\":\"";

    private ErrorFields() {}

    /** Whether rows with these fields are error rows, as when a file of them is mended and read again. */
    public static boolean areIn(Schema schema) {
        return ALL.stream().allMatch(field -> schema.indexOf(field.name()) >= 0);
    }

    /**
     * What an error row that was stored and read again was first meant to do.
     *
     * @throws StageException if it was a change, and no longer says which
     */
    public static Operation operation(Row row) {
        String name = Objects.toString(row.getString(OPERATION), "").strip();
        String message = Objects.toString(row.getString("error_message"), "");
        if (name.isEmpty() && (!message.contains(IN_MESSAGE) || message.contains(IN_MESSAGE + "insert"))) {
            return Operation.INSERT;
        }
        return Stream.of(Operation.values())
                .filter(operation -> operation.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new StageException(
                        "bad-operation",
                        "an error row that was a change (" + row.origin() + ") needs insert, update, delete or upsert"
                                + " in a field " + OPERATION));
    }

    public static boolean contains(String name) {
        return name.equals(OPERATION)
                || ALL.stream().anyMatch(field -> field.name().equals(name));
    }
}
