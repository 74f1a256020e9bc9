package io.stagecoach.api;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fields that an {@code errors} output adds to a row. A target that has no place for them leaves them out. */
public final class ErrorFields {
    private static final String MESSAGE = "error_message";

    /** The rejecting stage's id, and the code, field and message that it gave. */
    public static final List<Field> ALL = List.of(
            Field.of("error_stage", Type.TEXT),
            Field.of("error_code", Type.TEXT),
            Field.of("error_field", Type.TEXT),
            Field.of(MESSAGE, Type.TEXT));

    /** A further field of rows that came among changes, which holds {@link #nameOperation}. */
    public static final String OPERATION = "error_operation";

    private static final String PARTIAL = "partial-";

    /** How a file or table keeps the operation if it has no column for it. */
    private static final String IN_MESSAGE = '"' + OPERATION + "\":\"";

    /** Follows the operation of a row that {@linkplain Batch#hasNewKey has a new key}. */
    private static final String NEW_KEY = "-new-key";

    private ErrorFields() {}

    /** The row's operation in lower case, and whether it has a new key. */
    public static String nameOperation(Row row) {
        return row.operation().name().toLowerCase(Locale.ROOT) + (row.batch().hasNewKey(row.index()) ? NEW_KEY : "");
    }

    /**
     * For a store that can't tell an absent field from a NULL: marks the updates and upserts that lack one of its
     * columns. Loaded again as they are, they would set it to NULL.
     */
    public static Batch markPartial(Batch errorRows, List<String> columns) {
        return rewritten(errorRows, OPERATION, row -> {
            String word = row.getString(OPERATION);
            boolean partial = ("update".equals(word) || "upsert".equals(word))
                    && columns.stream().anyMatch(name -> !contains(name) && !row.has(name));
            return partial ? PARTIAL + word : word;
        });
    }

    /** For a store without a column for {@link #OPERATION}: keeps a change from being loaded again as an insert. */
    public static Batch withOperationInMessage(Batch errorRows) {
        return rewritten(errorRows, MESSAGE, row -> {
            String message = row.getString(MESSAGE);
            return stored(row).isEmpty() ? message : message + " | Other fields: {" + IN_MESSAGE + stored(row) + "\"}";
        });
    }

    private static Batch rewritten(Batch errorRows, String field, Function<Row, @Nullable String> text) {
        Schema schema = errorRows.schema();
        if (schema.indexOf(OPERATION) < 0 || schema.indexOf(field) < 0) {
            return errorRows;
        }
        ColumnBuilder texts = new ColumnBuilder(Type.TEXT, errorRows.size());
        errorRows.forEach(row -> texts.add(text.apply(row)));
        List<Column> columns = new ArrayList<>(errorRows.columns());
        columns.set(schema.indexOf(field), texts.build());
        return errorRows.withColumns(schema.with(List.of(Field.of(field, Type.TEXT))), columns);
    }

    /** Which of the error rows that were stored and read again {@linkplain Batch#hasNewKey had a new key}. */
    public static BitSet newKeys(Batch batch) {
        BitSet rows = new BitSet();
        batch.forEach(row -> rows.set(row.index(), stored(row).endsWith(NEW_KEY)));
        return rows;
    }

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
        String name = stored(row).replace(NEW_KEY, "");
        String message = Objects.toString(row.getString(MESSAGE), "");
        if (name.isEmpty() && (!message.contains(IN_MESSAGE) || message.contains(IN_MESSAGE + "insert"))) {
            return Operation.INSERT;
        }
        return Stream.of(Operation.values())
                .filter(operation -> operation.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new StageException(
                        "bad-operation",
                        "an error row that was a change (" + row.origin() + ") needs insert, update, delete or upsert"
                                + " in a field " + OPERATION
                                + (name.startsWith(PARTIAL)
                                        ? ". It lacked some fields, which are now empty: fill them in first."
                                        : "")));
    }

    private static String stored(Row row) {
        return Objects.toString(row.getString(OPERATION), "").strip().toLowerCase(Locale.ROOT);
    }

    public static boolean contains(String name) {
        return name.equals(OPERATION)
                || ALL.stream().anyMatch(field -> field.name().equals(name));
    }
}
