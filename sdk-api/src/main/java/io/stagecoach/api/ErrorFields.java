package io.stagecoach.api;

import java.util.List;

/** The fields that an {@code errors} output adds to a row. A target that has no place for them leaves them out. */
public final class ErrorFields {
    static final String MESSAGE = "error_message";

    /** The rejecting stage's id, and the code, field and message that it gave. */
    public static final List<Field> ALL = List.of(
            Field.of("error_stage", Type.TEXT),
            Field.of("error_code", Type.TEXT),
            Field.of("error_field", Type.TEXT),
            Field.of(MESSAGE, Type.TEXT));

    /** A further field of rows that came among changes, which {@link ErrorOperation} writes and reads. */
    public static final String OPERATION = "error_operation";

    private ErrorFields() {}

    /** Whether rows with these fields are error rows, as when a file of them is mended and read again. */
    public static boolean areIn(Schema schema) {
        return ALL.stream().allMatch(field -> schema.indexOf(field.name()) >= 0);
    }

    public static boolean contains(String name) {
        return name.equals(OPERATION)
                || ALL.stream().anyMatch(field -> field.name().equals(name));
    }
}
