package io.stagecoach.runtime.state;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Field;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The binary form of a batch: its key, size and operations, then for each column its field, a block with each row's
 * state and packed value, and the values that are not packed; then the schema's key.
 */
final class BatchFormat {
    private static final byte VERSION = 1;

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

    private BatchFormat() {}

    static void write(Batch batch, DataOutputStream out) throws IOException {
        out.writeByte(VERSION);
        ValueFormat.writeText(batch.key(), out);
        out.writeInt(batch.size());
        byte[] operations = new byte[batch.onlyInserts() ? 0 : batch.size()];
        for (int row = 0; row < operations.length; row++) {
            operations[row] = (byte) batch.operation(row).code();
        }
        ValueFormat.writeBytes(operations, operations.length, out);
        out.writeInt(batch.schema().size());
        for (int index = 0; index < batch.schema().size(); index++) {
            Field field = batch.schema().field(index);
            ValueFormat.writeText(field.name(), out);
            out.writeByte((field.nullable() ? NULLABLE : 0)
                    | (field.type().isFromJson() ? FROM_JSON : 0)
                    | (field.declaration().isEmpty() ? 0 : DECLARED));
            writeType(field.type(), out);
            if (!field.declaration().isEmpty()) {
                ValueFormat.write(field.declaration(), out);
            }
            writeColumn(batch.column(index), out);
        }
        ValueFormat.write(batch.schema().key(), out);
    }

    static Batch read(DataInputStream in) throws IOException {
        if (in.readByte() != VERSION) {
            throw new IOException("a batch was written by a newer version of Stagecoach");
        }
        String key = ValueFormat.readText(in);
        int size = in.readInt();
        List<Operation> operations = new ArrayList<>();
        for (byte code : ValueFormat.readBytes(in)) {
            operations.add(Operation.ofCode(code));
        }
        List<Field> fields = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            String name = ValueFormat.readText(in);
            byte traits = in.readByte();
            Type type = (traits & FROM_JSON) == 0 ? readType(in) : readType(in).fromJson();
            Map<String, Object> declaration = new HashMap<>();
            if ((traits & DECLARED) != 0 && ValueFormat.read(in) instanceof Map<?, ?> entries) {
                entries.forEach((entry, value) -> declaration.put((String) entry, value));
            }
            fields.add(new Field(name, type, (traits & NULLABLE) != 0, declaration));
            columns.add(readColumn(type, size, in));
        }
        List<String> keyFields = ((List<?>) Objects.requireNonNull(ValueFormat.read(in)))
                .stream().map(String.class::cast).toList();
        Batch batch =
                Batch.of(Schema.of(fields).withKey(keyFields), columns, size).withKey(key);
        return operations.isEmpty() ? batch : batch.withOperations(operations);
    }

    private static void writeType(Type type, DataOutputStream out) throws IOException {
        out.writeUTF(type.kind().name());
        out.writeInt(type.precision());
        out.writeInt(type.scale());
        out.writeUTF(type.databaseName());
        if (type.kind() == Type.Kind.LIST) {
            writeType(type.element(), out);
        }
    }

    private static Type readType(DataInputStream in) throws IOException {
        Type.Kind kind = Type.Kind.valueOf(in.readUTF());
        int precision = in.readInt();
        int scale = in.readInt();
        String databaseName = in.readUTF();
        for (Type type : PLAIN_TYPES) {
            if (type.kind() == kind && type.precision() == precision) {
                return type;
            }
        }
        if (kind == Type.Kind.LIST) {
            return Type.list(readType(in));
        } else if (kind == Type.Kind.DATABASE) {
            return Type.database(databaseName);
        }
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

    private static void writeColumn(Column column, DataOutputStream out) throws IOException {
        byte packed = packedState(column.type().kind());
        byte[] bytes = new byte[Math.toIntExact(10L * column.size() + (packed == BYTES ? column.byteSize() : 0))];
        ByteBuffer block = ByteBuffer.wrap(bytes);
        List<@Nullable Object> objects = new ArrayList<>();
        for (int row = 0; row < column.size(); row++) {
            if (column.isNull(row)) {
                block.put(column.isAbsent(row) ? ABSENT : NULL);
            } else if (!column.isPacked(row)) {
                block.put(OBJECT);
                objects.add(column.get(row));
            } else if (packed == BYTES) {
                block.put(BYTES).putInt(column.length(row));
                column.copyBytes(row, bytes, block.position());
                block.position(block.position() + column.length(row));
            } else if (packed == DECIMAL) {
                block.put(DECIMAL).putLong(column.packed(row)).put((byte) column.scale(row));
            } else {
                block.put(NUMBER).putLong(column.packed(row));
            }
        }
        ValueFormat.writeBytes(bytes, block.position(), out);
        for (Object object : objects) {
            ValueFormat.write(object, out);
        }
    }

    private static Column readColumn(Type type, int size, DataInputStream in) throws IOException {
        byte[] bytes = ValueFormat.readBytes(in);
        ByteBuffer block = ByteBuffer.wrap(bytes);
        ColumnBuilder column = new ColumnBuilder(type, size);
        for (int row = 0; row < size; row++) {
            byte state = block.get();
            switch (state) {
                case NUMBER -> column.addPacked(block.getLong());
                case DECIMAL -> column.addDecimal(block.getLong(), block.get());
                case BYTES -> {
                    int length = block.getInt();
                    column.addBytes(bytes, block.position(), length);
                    block.position(block.position() + length);
                }
                case OBJECT -> {
                    Object value = ValueFormat.read(in);
                    if (value instanceof String special && packedState(type.kind()) != OBJECT) {
                        column.addSpecial(special);
                    } else {
                        column.add(value);
                    }
                }
                case NULL -> column.addNull();
                case ABSENT -> column.addAbsent();
                default -> throw new IOException("a value has the unknown state " + state);
            }
        }
        return column.build();
    }
}
