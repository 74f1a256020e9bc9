package io.stagecoach.runtime.isolation;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchBuilder;
import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Field;
import io.stagecoach.api.Row;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Secret;
import io.stagecoach.runtime.state.BatchFormat;
import io.stagecoach.runtime.state.ByteSink;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes and reads values by their {@link Shape}. Damaged bytes end in some {@code RuntimeException}. */
final class ValueCodec {
    /** The most rows times columns of a batch. */
    static final int MAX_CELLS = 1 << 24;

    /** The most elements of a list or map of the SDK's methods, and the most fields of a schema. */
    static final int MAX_ELEMENTS = 1_000_000;

    private ValueCodec() {}

    static void write(Shape shape, @Nullable Object value, ByteSink out, Scope scope) {
        if (!shape.type().isPrimitive()) {
            out.putByte(value == null ? 0 : 1);
        }
        if (value == null) {
            return;
        }
        switch (shape.kind()) {
            case NOTHING -> {}
            case BOOLEAN -> out.putByte((Boolean) value ? 1 : 0);
            case INT -> out.putInt((Integer) value);
            case LONG -> out.putLong((Long) value);
            case DOUBLE -> out.putLong(Double.doubleToRawLongBits((Double) value));
            case TEXT, SPELLED -> writeText(value.toString(), out);
            case BYTES -> out.putBytes((byte[]) value);
            case LIST -> {
                writeCount(((List<?>) value).size(), out);
                for (Object element : (List<?>) value) {
                    write(shape.parts().get(0), element, out, scope);
                }
            }
            case MAP -> {
                writeCount(((Map<?, ?>) value).size(), out);
                for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                    write(shape.parts().get(0), entry.getKey(), out, scope);
                    write(shape.parts().get(1), entry.getValue(), out, scope);
                }
            }
            case OPTIONAL -> write(shape.parts().get(0), ((Optional<?>) value).orElse(null), out, scope);
            case BATCH -> writeBatch((Batch) value, out);
            case ROW -> writeBatch(((Row) value).batch().select(new int[] {((Row) value).index()}), out);
            case SCHEMA -> writeSchema((Schema) value, out);
            case FIELD -> BatchFormat.writeField((Field) value, out);
            case CHECKPOINT -> {
                Checkpoint checkpoint = (Checkpoint) value;
                out.putLong(checkpoint.sequence());
                out.putByte(checkpoint.last() ? 1 : 0);
                out.putBytes(checkpoint.bytes());
            }
            case SECRET -> writeText(((Secret) value).reveal(), out);
            case ENUM ->
                out.putInt(Arrays.asList(shape.type().getEnumConstants()).indexOf(value));
            case RECORD -> writeRecord(shape, value, out, scope);
            case OPTION -> {
                Class<?> type = Shape.classOf(value);
                writeText(type.getName(), out);
                write(Shape.of(type, true), value, out, scope);
            }
            case REFERENCE -> scope.writeReference(value, shape.type(), out);
        }
    }

    static @Nullable Object read(Shape shape, ByteBuffer in, Scope scope) throws ReflectiveOperationException {
        if (!shape.type().isPrimitive() && in.get() == 0) {
            return null;
        }
        return switch (shape.kind()) {
            case NOTHING -> null;
            case BOOLEAN -> in.get() != 0;
            case INT -> in.getInt();
            case LONG -> in.getLong();
            case DOUBLE -> in.getDouble();
            case TEXT -> readText(in);
            case SPELLED -> parse(shape.type(), readText(in));
            case BYTES -> ByteSink.getBytes(in);
            case LIST -> {
                List<@Nullable Object> elements = new ArrayList<>();
                for (int left = readCount(in); left > 0; left--) {
                    elements.add(read(shape.parts().get(0), in, scope));
                }
                yield elements;
            }
            case MAP -> {
                Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
                for (int left = readCount(in); left > 0; left--) {
                    entries.put(
                            read(shape.parts().get(0), in, scope),
                            read(shape.parts().get(1), in, scope));
                }
                yield entries;
            }
            case OPTIONAL -> Optional.ofNullable(read(shape.parts().get(0), in, scope));
            case BATCH -> BatchFormat.read(in, MAX_CELLS);
            case ROW -> BatchFormat.read(in, MAX_ELEMENTS).row(0);
            case SCHEMA -> readSchema(in);
            case FIELD -> BatchFormat.readField(in);
            case CHECKPOINT -> new Checkpoint(in.getLong(), in.get() != 0, ByteSink.getBytes(in));
            case SECRET -> new Secret(readText(in));
            case ENUM -> shape.type().getEnumConstants()[in.getInt()];
            case RECORD -> readRecord(shape, in, scope);
            case OPTION -> read(Shape.of(Class.forName(readText(in)), true), in, scope);
            case REFERENCE -> scope.readReference(shape.type(), in);
        };
    }

    /** UTF-16 keeps even half a character as it is. */
    static void writeText(String text, ByteSink out) {
        out.putInt(text.length());
        ByteBuffer room = out.room((long) Character.BYTES * text.length());
        for (int index = 0; index < text.length(); index++) {
            room.putChar(text.charAt(index));
        }
    }

    static String readText(ByteBuffer in) {
        char[] text = new char[ByteSink.getCount(in)];
        for (int index = 0; index < text.length; index++) {
            text[index] = in.getChar();
        }
        return new String(text);
    }

    private static void writeCount(int count, ByteSink out) {
        if (count > MAX_ELEMENTS) {
            throw Line.tooLarge("a list of " + count + " elements", MAX_ELEMENTS);
        }
        out.putInt(count);
    }

    private static int readCount(ByteBuffer in) {
        int count = ByteSink.getCount(in);
        if (count > MAX_ELEMENTS) {
            throw new IllegalArgumentException("a list has too many elements");
        }
        return count;
    }

    private static void writeBatch(Batch batch, ByteSink out) {
        long cells = Math.max(1L, batch.schema().size()) * batch.size();
        if (cells > MAX_CELLS) {
            throw Line.tooLarge("a batch of " + cells + " values", MAX_CELLS);
        }
        BatchFormat.write(batch, out);
    }

    private static void writeSchema(Schema schema, ByteSink out) {
        out.putByte(schema.isKnown() ? 1 : 0);
        if (schema.isKnown()) {
            BatchFormat.write(new BatchBuilder(schema).build(), out);
        }
    }

    private static Schema readSchema(ByteBuffer in) {
        return in.get() == 0
                ? Schema.UNKNOWN
                : BatchFormat.read(in, MAX_ELEMENTS).schema();
    }

    private static void writeRecord(Shape shape, Object value, ByteSink out, Scope scope) {
        RecordComponent[] components = shape.type().getRecordComponents();
        try {
            for (int index = 0; index < components.length; index++) {
                Method accessor = components[index].getAccessor();
                accessor.setAccessible(true);
                write(shape.parts().get(index), accessor.invoke(value), out, scope);
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Object readRecord(Shape shape, ByteBuffer in, Scope scope) throws ReflectiveOperationException {
        Class<?>[] types = new Class<?>[shape.parts().size()];
        @Nullable Object[] values = new Object[types.length];
        for (int index = 0; index < types.length; index++) {
            types[index] = shape.parts().get(index).type();
            values[index] = read(shape.parts().get(index), in, scope);
        }
        Constructor<?> constructor = shape.type().getDeclaredConstructor(types);
        constructor.setAccessible(true);
        return constructor.newInstance(values);
    }

    private static Object parse(Class<?> type, String text) {
        if (type == Duration.class) {
            return Duration.parse(text);
        } else if (type == Path.class) {
            return Path.of(text);
        } else if (type == URI.class) {
            return URI.create(text);
        } else if (type == Charset.class) {
            return Charset.forName(text);
        }
        return type == ZoneId.class ? ZoneId.of(text) : new BigDecimal(text);
    }
}
