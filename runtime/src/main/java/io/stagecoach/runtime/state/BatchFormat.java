package io.stagecoach.runtime.state;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Field;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/**
 * The binary form of a batch: its key, size, origin and operations, then for each column its field, and each row's
 * state and value; then the schema's key.
 */
public final class BatchFormat {
    private static final byte VERSION = 1;
    private static final int MOST_BYTES_OF_A_CELL = 10;
    private static final int UUID_BYTES = 16;

    private static final int NULLABLE = 1;
    private static final int FROM_JSON = 2;
    private static final int DECLARED = 4;

    private static final byte NUMBER = 0;
    private static final byte DECIMAL = 1;
    private static final byte BYTES = 2;
    private static final byte OBJECT = 3;
    private static final byte NULL = 4;
    private static final byte ABSENT = 5;

    private static final List<Type> PLAIN_TYPES = List.of(
            Type.BOOLEAN,
            Type.FLOAT,
            Type.DOUBLE,
            Type.DECIMAL,
            Type.DATE,
            Type.TIME,
            Type.TIMESTAMP,
            Type.TIMESTAMP_TZ,
            Type.SMALLINT,
            Type.INTEGER,
            Type.BIGINT,
            Type.BYTES,
            Type.UUID,
            Type.JSON,
            Type.ANY);

    /** Set beside an operation's code. */
    private static final int NEW_KEY = 0x40;

    private BatchFormat() {}

    public static void write(Batch batch, ByteSink out) {
        out.putByte(VERSION);
        ValueFormat.writeText(batch.key(), out);
        out.putInt(batch.size());
        out.putInt(batch.schema().size());
        writeOrigin(batch, out);
        byte[] operations = new byte[isPlain(batch) ? 0 : batch.size()];
        for (int row = 0; row < operations.length; row++) {
            operations[row] = (byte) (batch.operation(row).code() | (batch.hasNewKey(row) ? NEW_KEY : 0));
        }
        out.putBytes(operations);
        for (int index = 0; index < batch.schema().size(); index++) {
            writeField(batch.schema().field(index), out);
            writeColumn(batch.column(index), out);
        }
        ValueFormat.write(batch.schema().key(), out);
    }

    /**
     * Reads a batch from a buffer that has an array. The bytes need not be trusted: damage ends in some
     * {@code RuntimeException}, and no length is believed before its bytes are there.
     *
     * @param maxCells how many rows times columns the batch may have
     */
    public static Batch read(ByteBuffer in, long maxCells) {
        require(in.get() == VERSION, "a batch was written by a newer version of Stagecoach");
        String key = ValueFormat.readText(in);
        int size = in.getInt();
        int width = ByteSink.getCount(in);
        require(size >= 0 && Math.max(1L, width) * Math.max(1L, size) <= maxCells, "a batch has too many values");
        String source = ValueFormat.readText(in);
        long first = in.getLong();
        int[] places = new int[ByteSink.getCount(in)];
        for (int row = 0; row < places.length; row++) {
            places[row] = in.getInt();
        }
        List<Operation> operations = new ArrayList<>();
        BitSet newKeys = new BitSet();
        for (byte code : ByteSink.getBytes(in)) {
            newKeys.set(operations.size(), (code & NEW_KEY) != 0);
            operations.add(Operation.ofCode(code & ~NEW_KEY));
        }
        List<Field> fields = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        for (int index = 0; index < width; index++) {
            Field field = readField(in);
            fields.add(field);
            columns.add(readColumn(field.type(), size, in));
        }
        List<String> keyFields = ((List<?>) Objects.requireNonNull(ValueFormat.read(in)))
                .stream().map(String.class::cast).toList();
        Batch batch =
                Batch.of(Schema.of(fields).withKey(keyFields), columns, size).withKey(key);
        batch = places.length == 0 ? batch.withOrigin(source, first) : batch.withOrigin(source, first, places);
        return operations.isEmpty() ? batch : batch.withOperations(operations).withNewKeys(newKeys);
    }

    private static boolean isPlain(Batch batch) {
        boolean plain = batch.onlyInserts();
        for (int row = 0; plain && row < batch.size(); row++) {
            plain = !batch.hasNewKey(row);
        }
        return plain;
    }

    private static void writeOrigin(Batch batch, ByteSink out) {
        int rows = batch.source().isEmpty() ? 0 : batch.size();
        long first = rows == 0 ? 1 : batch.numberInSource(0);
        boolean consecutive = true;
        for (int row = 0; consecutive && row < rows; row++) {
            consecutive = batch.numberInSource(row) == first + row;
        }
        ValueFormat.writeText(batch.source(), out);
        out.putLong(first);
        out.putInt(consecutive ? 0 : rows);
        for (int row = 0; !consecutive && row < rows; row++) {
            out.putInt((int) (batch.numberInSource(row) - first));
        }
    }

    public static void writeField(Field field, ByteSink out) {
        ValueFormat.writeText(field.name(), out);
        out.putByte((field.nullable() ? NULLABLE : 0)
                | (field.type().isFromJson() ? FROM_JSON : 0)
                | (field.declaration().isEmpty() ? 0 : DECLARED));
        writeType(field.type(), out);
        if (!field.declaration().isEmpty()) {
            ValueFormat.write(field.declaration(), out);
        }
    }

    /** Reads a field, as warily as {@link #read} reads a batch. */
    public static Field readField(ByteBuffer in) {
        String name = ValueFormat.readText(in);
        byte traits = in.get();
        Type type = readType(in, 0);
        Map<String, Object> declaration = new HashMap<>();
        if ((traits & DECLARED) != 0 && ValueFormat.read(in) instanceof Map<?, ?> entries) {
            entries.forEach((entry, value) -> declaration.put((String) entry, value));
        }
        return new Field(
                name, (traits & FROM_JSON) == 0 ? type : type.fromJson(), (traits & NULLABLE) != 0, declaration);
    }

    private static void writeType(Type type, ByteSink out) {
        ValueFormat.writeText(type.kind().name(), out);
        out.putInt(type.precision());
        out.putInt(type.scale());
        ValueFormat.writeText(type.databaseName(), out);
        if (type.kind() == Type.Kind.LIST) {
            writeType(type.element(), out);
        }
    }

    private static Type readType(ByteBuffer in, int depth) {
        require(depth <= ValueFormat.MAX_DEPTH, "a type is nested too deep");
        Type.Kind kind = Type.Kind.valueOf(ValueFormat.readText(in));
        int precision = in.getInt();
        int scale = in.getInt();
        String databaseName = ValueFormat.readText(in);
        for (Type type : PLAIN_TYPES) {
            if (type.kind() == kind && type.precision() == precision) {
                return type;
            }
        }
        if (kind == Type.Kind.LIST) {
            return Type.list(readType(in, depth + 1));
        } else if (kind == Type.Kind.DATABASE) {
            return Type.database(databaseName);
        }
        require(kind == Type.Kind.TEXT || kind == Type.Kind.DECIMAL, "a type has a precision that its kind lacks");
        return kind == Type.Kind.TEXT ? Type.text(precision) : Type.decimal(precision, scale);
    }

    private static byte packedState(Type.Kind kind) {
        return switch (kind) {
            case BOOLEAN, INTEGER, FLOAT, DOUBLE, DATE, TIME, TIMESTAMP, TIMESTAMP_TZ -> NUMBER;
            case DECIMAL -> DECIMAL;
            case TEXT, BYTES, UUID, JSON, DATABASE -> BYTES;
            case LIST, ANY -> OBJECT;
        };
    }

    private static void writeColumn(Column column, ByteSink out) {
        byte packed = packedState(column.type().kind());
        long most = (long) MOST_BYTES_OF_A_CELL * column.size() + (packed == BYTES ? column.byteSize() : 0);
        ByteBuffer block = out.room(most);
        for (int row = 0; row < column.size(); row++) {
            if (column.isNull(row)) {
                block.put(column.isAbsent(row) ? ABSENT : NULL);
            } else if (!column.isPacked(row)) {
                block.put(OBJECT);
                ValueFormat.write(column.get(row), out);
                block = out.room(most);
            } else if (packed == BYTES) {
                block.put(BYTES).putInt(column.length(row));
                column.copyBytes(row, block.array(), block.arrayOffset() + block.position());
                block.position(block.position() + column.length(row));
            } else if (packed == DECIMAL) {
                block.put(DECIMAL).putLong(column.packed(row)).put((byte) column.scale(row));
            } else {
                block.put(NUMBER).putLong(column.packed(row));
            }
        }
    }

    private static Column readColumn(Type type, int size, ByteBuffer in) {
        require(size <= in.remaining(), "a column is cut short");
        byte packed = packedState(type.kind());
        ColumnBuilder column = new ColumnBuilder(type, size);
        for (int row = 0; row < size; row++) {
            byte state = in.get();
            require(state == packed || state >= OBJECT, "a value is not of its column's type");
            switch (state) {
                case NUMBER -> column.addPacked(in.getLong());
                case DECIMAL -> column.addDecimal(in.getLong(), in.get());
                case BYTES -> {
                    int length = ByteSink.getCount(in);
                    require(length == UUID_BYTES || type.kind() != Type.Kind.UUID, "a UUID has the wrong length");
                    column.addBytes(in.array(), in.arrayOffset() + in.position(), length);
                    in.position(in.position() + length);
                }
                case OBJECT -> {
                    Object value = ValueFormat.read(in);
                    if (value instanceof String special && packed != OBJECT) {
                        column.addSpecial(special);
                    } else {
                        column.add(value);
                    }
                }
                case NULL -> column.addNull();
                case ABSENT -> column.addAbsent();
                default -> throw new IllegalArgumentException("a value has the unknown state " + state);
            }
        }
        return column.build();
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
