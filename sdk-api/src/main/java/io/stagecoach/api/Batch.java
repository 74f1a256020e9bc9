package io.stagecoach.api;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Some rows of one dataset, held as columns. It is immutable, so a stage may keep it and any thread may read it. */
public final class Batch implements Iterable<Row> {
    /** The size at which a batch takes no more rows. A single row may be larger. */
    public static final int FULL_BYTES = 1 << 20;

    private final Schema schema;
    private final BatchContent content;
    private final int size;
    private final @Nullable Changes changes;
    private final Origin origin;

    /** Each row's operation, and the rows that bring a changed key. */
    private record Changes(List<Operation> operations, BitSet newKeys, boolean onlyInserts) {
        /** Null if there is nothing to say. */
        static @Nullable Changes of(List<Operation> operations, BitSet newKeys) {
            boolean onlyInserts = true;
            for (int row = 0; onlyInserts && row < operations.size(); row++) {
                onlyInserts = operations.get(row) == Operation.INSERT;
            }
            return onlyInserts && newKeys.isEmpty() ? null : new Changes(List.copyOf(operations), newKeys, onlyInserts);
        }
    }

    /** Where rows came from; {@code places} is there once rows have been selected, and counts from {@code first}. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Origin(String source, long first, int @Nullable [] places, String key) {
        static final Origin UNKNOWN = new Origin("", 1, null, "");

        int place(int row) {
            return places == null ? row : places[row];
        }
    }

    private Batch(Schema schema, BatchContent content, int size, @Nullable Changes changes, Origin origin) {
        this.schema = schema;
        this.content = content;
        this.size = size;
        this.changes = changes;
        this.origin = origin;
    }

    /** A batch of {@code size} inserts. */
    public static Batch of(Schema schema, List<Column> columns, int size) {
        return new Batch(schema, new BatchContent(schema, columns, size), size, null, Origin.UNKNOWN);
    }

    /** A batch of {@code size} inserts that are decoded only if a stage reads a value. */
    public static Batch of(Schema schema, EncodedRows rows, int size) {
        return new Batch(schema, new BatchContent(schema, rows, size), size, null, Origin.UNKNOWN);
    }

    /** The rows as their source received them, unless a stage has selected or changed any; or {@link ExtendedRows}. */
    public Optional<EncodedRows> encoded() {
        return content.encoded();
    }

    public Schema schema() {
        return schema;
    }

    public int size() {
        return size;
    }

    /** About how much memory the values take. */
    public long byteSize() {
        return content.byteSize();
    }

    public Column column(int index) {
        return columns().get(index);
    }

    /**
     * The same as {@link #column}, for a stage that reads only a few fields, and each once. It leaves the others
     * {@linkplain #encoded encoded}.
     */
    public Column columnAlone(int index) {
        return content.columnAlone(Objects.checkIndex(index, schema.size()));
    }

    public List<Column> columns() {
        return content.columns();
    }

    public Row row(int index) {
        return new Row(this, Objects.checkIndex(index, size));
    }

    public Operation operation(int row) {
        return changes == null ? Operation.INSERT : changes.operations().get(row);
    }

    /**
     * Whether a row is the insert or upsert of a changed key, whose old row the delete before it takes away. A stage that
     * rejects it must have rejected that delete just before, or the run fails.
     */
    public boolean hasNewKey(int row) {
        return changes != null && changes.newKeys().get(row);
    }

    /** The place of the other half of the row's {@linkplain #hasNewKey changed key}; negative if it has none here. */
    public int otherHalf(int row) {
        return endsChangedKey(row) ? row - 1 : endsChangedKey(row + 1) ? row + 1 : -1;
    }

    private boolean endsChangedKey(int row) {
        return row > 0 && row < size && hasNewKey(row) && operation(row - 1) == Operation.DELETE;
    }

    /** Whether every row is an insert. */
    public boolean onlyInserts() {
        return changes == null || changes.onlyInserts();
    }

    /**
     * Names a batch that a target receives. When a run replays rows in the same batches, they have the same keys, so
     * this can serve as an idempotency key.
     */
    public String key() {
        return origin.key();
    }

    /** The given rows, in the given order; a row may be named more than once. */
    public Batch select(int[] rows) {
        List<Column> selected = new ArrayList<>(schema.size());
        for (Column column : columns()) {
            selected.add(column.select(rows));
        }
        int[] places = new int[rows.length];
        List<Operation> selectedOperations = new ArrayList<>();
        BitSet newKeys = new BitSet();
        for (int index = 0; index < rows.length; index++) {
            places[index] = origin.place(Objects.checkIndex(rows[index], size));
            if (changes != null) {
                selectedOperations.add(operation(rows[index]));
                newKeys.set(index, hasNewKey(rows[index]));
            }
        }
        Origin selectedOrigin = new Origin(origin.source(), origin.first(), places, origin.key());
        return new Batch(
                schema,
                new BatchContent(schema, selected, rows.length),
                rows.length,
                Changes.of(selectedOperations, newKeys),
                selectedOrigin);
    }

    /** The same rows with other fields. */
    public Batch withColumns(Schema newSchema, List<Column> newColumns) {
        return new Batch(newSchema, new BatchContent(newSchema, newColumns, size), size, changes, origin);
    }

    /** The same rows with other fields, which are decoded only if a stage reads a value. */
    public Batch withEncoded(Schema newSchema, EncodedRows rows) {
        return new Batch(newSchema, new BatchContent(newSchema, rows, size), size, changes, origin);
    }

    /**
     * The same rows with further fields. Rows that are {@linkplain #encoded encoded} stay so.
     *
     * @param wider has this batch's types in their places, and then those of the added columns
     */
    public Batch withAdded(Schema wider, List<Column> added) {
        EncodedRows encoded = encoded().orElse(null);
        if (encoded == null) {
            return withColumns(wider, new ExtendedRows(this, added).decode());
        }
        for (int index = 0; index < schema.size(); index++) {
            if (!wider.field(index).type().equals(schema.field(index).type())) {
                throw new IllegalArgumentException("the fields " + wider + " don't start with those of " + schema);
            }
        }
        BatchContent.checked(Schema.of(wider.fields().subList(schema.size(), wider.size())), added, size);
        List<Column> all = new ArrayList<>(added);
        Batch first = this;
        if (encoded instanceof ExtendedRows earlier) {
            all.addAll(0, earlier.added());
            first = earlier.first();
        }
        return new Batch(wider, new BatchContent(wider, new ExtendedRows(first, all), size), size, changes, origin);
    }

    /** The same rows with one operation each. */
    public Batch withOperations(List<Operation> newOperations) {
        if (newOperations.size() != size) {
            throw new IllegalArgumentException(newOperations.size() + " operations were given for " + size + " rows");
        }
        return new Batch(
                schema,
                content,
                size,
                Changes.of(newOperations, changes == null ? new BitSet() : changes.newKeys()),
                origin);
    }

    /** The same rows, of which these {@linkplain #hasNewKey have a new key}. */
    public Batch withNewKeys(BitSet rows) {
        List<Operation> operations =
                changes == null ? Collections.nCopies(size, Operation.INSERT) : changes.operations();
        return new Batch(schema, content, size, Changes.of(operations, rows.get(0, size)), origin);
    }

    /** The same rows, known in messages as rows of {@code source} that count from {@code firstRow}. */
    public Batch withOrigin(String source, long firstRow) {
        return new Batch(schema, content, size, changes, new Origin(source, firstRow, null, origin.key()));
    }

    /** The same rows, each known in messages as the row of {@code source} that is its place after {@code firstRow}. */
    public Batch withOrigin(String source, long firstRow, int[] places) {
        if (places.length != size) {
            throw new IllegalArgumentException(places.length + " places were given for " + size + " rows");
        }
        return new Batch(schema, content, size, changes, new Origin(source, firstRow, places.clone(), origin.key()));
    }

    /** What messages say that the rows come from; empty if that is not known. */
    public String source() {
        return origin.source();
    }

    /** A row's number in the {@link #source}. */
    public long numberInSource(int row) {
        return origin.first() + origin.place(row);
    }

    /** The same rows under another {@link #key}. */
    public Batch withKey(String key) {
        return new Batch(
                schema, content, size, changes, new Origin(origin.source(), origin.first(), origin.places(), key));
    }

    String origin(int row) {
        return source().isEmpty() ? "" : "row " + numberInSource(row) + " of " + source();
    }

    @Override
    public Iterator<Row> iterator() {
        return new Iterator<>() {
            private int next;

            @Override
            public boolean hasNext() {
                return next < size;
            }

            @Override
            public Row next() {
                if (next == size) {
                    throw new NoSuchElementException();
                }
                return new Row(Batch.this, next++);
            }
        };
    }
}
