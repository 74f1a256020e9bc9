package io.stagecoach.api;

import static io.stagecoach.api.ErrorFields.MESSAGE;
import static io.stagecoach.api.ErrorFields.OPERATION;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads {@link ErrorFields#OPERATION}, so that a change which is stored as an error row, mended and loaded
 * again does what it was meant to.
 */
public final class ErrorOperation {
    private static final String PARTIAL = "partial-";
    private static final String OLD_KEY = "-old-key:";
    private static final String NEW_KEY = "-new-key:";

    /** How a file or table keeps the operation if it has no column for it. */
    private static final String IN_MESSAGE = '"' + OPERATION + "\":\"";

    /** Follows the operation of each half of a changed key. Their tag pairs them, since a table keeps no order. */
    private static final Pattern HALF = Pattern.compile("(?:" + OLD_KEY + "|" + NEW_KEY + ")(\\w*)$");

    private ErrorOperation() {}

    /** The row's operation in lower case, and which half of which changed key it is. */
    public static String name(Row row) {
        String name = row.operation().name().toLowerCase(Locale.ROOT);
        Batch batch = row.batch();
        int other = batch.otherHalf(row.index());
        if (other < 0) {
            return batch.hasNewKey(row.index()) ? name + NEW_KEY : name;
        }
        Row delete = batch.row(Math.min(other, row.index()));
        return name
                + (other > row.index() ? OLD_KEY : NEW_KEY)
                + Integer.toHexString((delete.origin() + delete).hashCode());
    }

    /**
     * For a store that can't tell an absent field from a NULL: marks the updates, upserts and new keys that lack one of its
     * columns. Loaded again as they are, they would set it to NULL.
     */
    public static Batch markPartial(Batch errorRows, List<String> columns) {
        return rewritten(errorRows, OPERATION, row -> {
            String word = stored(row);
            boolean partial = (word.equals("update") || word.equals("upsert") || word.contains(NEW_KEY))
                    && columns.stream().anyMatch(name -> !ErrorFields.contains(name) && !row.has(name));
            return partial ? PARTIAL + word : row.getString(OPERATION);
        });
    }

    /** For a store without a column for the operation: keeps a change from being loaded again as an insert. */
    public static Batch inMessage(Batch errorRows) {
        return rewritten(errorRows, MESSAGE, row -> {
            String message = row.getString(MESSAGE);
            return stored(row).isEmpty() ? message : message + " | Other fields: {" + IN_MESSAGE + stored(row) + "\"}";
        });
    }

    /**
     * What an error row that was stored and read again was first meant to do.
     *
     * @throws StageException if it was a change, and no longer says which
     */
    public static Operation of(Row row) {
        String name = HALF.matcher(stored(row)).replaceFirst("");
        String message = Objects.toString(row.getString(MESSAGE), "");
        if (name.isEmpty() && (!message.contains(IN_MESSAGE) || message.contains(IN_MESSAGE + "insert\""))) {
            return Operation.INSERT;
        }
        if (name.startsWith(PARTIAL)) {
            throw refuse(
                    row,
                    "it lacked some fields, which are now empty: fill them in, and make it `"
                            + stored(row).substring(PARTIAL.length()) + "`.");
        }
        return Stream.of(Operation.values())
                .filter(operation -> operation.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> refuse(
                        row,
                        "a change needs insert, update, delete or upsert there"
                                + (name.isEmpty() ? ", or what its " + MESSAGE + " says." : ".")));
    }

    /**
     * Puts the halves of each changed key together again, where the first of them stands.
     *
     * @param changes error rows that were stored and read again, each with {@linkplain #of its operation}
     * @throws StageException if a half is alone
     */
    public static Batch rejoin(Batch changes) {
        int[] others = otherHalves(changes);
        IntStream.Builder order = IntStream.builder();
        for (int row = 0; row < changes.size(); row++) {
            if (others[row] < 0) {
                order.add(row);
            } else if (others[row] > row) {
                boolean deleteIsFirst = changes.operation(row) == Operation.DELETE;
                order.add(deleteIsFirst ? row : others[row]).add(deleteIsFirst ? others[row] : row);
            }
        }
        int[] rows = order.build().toArray();
        BitSet newKeys = new BitSet();
        for (int place = 0; place < rows.length; place++) {
            int row = rows[place];
            newKeys.set(
                    place, changes.hasNewKey(row) || (others[row] >= 0 && changes.operation(row) != Operation.DELETE));
        }
        return changes.select(rows).withNewKeys(newKeys);
    }

    /** The place of each row's other half; negative for a row that is none. */
    private static int[] otherHalves(Batch changes) {
        int[] others = new int[changes.size()];
        // A run that is repeated stores its error rows again, under the same tags.
        Map<String, Deque<Row>> waiting = new HashMap<>();
        for (Row row : changes) {
            others[row.index()] = -1;
            Matcher half = HALF.matcher(stored(row));
            if (half.find()) {
                Deque<Row> alike = waiting.computeIfAbsent(half.group(1), tag -> new ArrayDeque<>());
                if (alike.isEmpty() || isDelete(alike.getFirst()) == isDelete(row)) {
                    alike.add(row);
                } else {
                    others[row.index()] = alike.removeFirst().index();
                    others[others[row.index()]] = row.index();
                }
            }
        }
        waiting.values().stream().flatMap(Deque::stream).findFirst().ifPresent(row -> {
            throw refuse(
                    row,
                    "it is half of a changed key, and the row with the same tag is not in its batch. Drop both, or"
                            + " load both: `batchSize` must span them. To apply it alone, make it `"
                            + row.operation().name().toLowerCase(Locale.ROOT) + "`.");
        });
        return others;
    }

    private static boolean isDelete(Row row) {
        return row.operation() == Operation.DELETE;
    }

    private static StageException refuse(Row row, String reason) {
        return new StageException(
                "bad-operation",
                "an error row (" + row.origin() + ") has "
                        + (stored(row).isEmpty() ? "nothing" : '`' + stored(row) + '`') + " for " + OPERATION + ": "
                        + reason);
    }

    private static String stored(Row row) {
        return Objects.toString(row.getString(OPERATION), "").strip().toLowerCase(Locale.ROOT);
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
}
