package io.stagecoach.runtime.isolation;

import static java.util.Objects.requireNonNull;

import io.stagecoach.runtime.state.ByteSink;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The forms in which values and exceptions reach a child, for other processes of the same release too. */
public final class Crossing {
    /** Values of declared types hold no references, so their scope is never asked. */
    @SuppressWarnings("NullAway")
    private static final Scope NO_SCOPE = new Scope(null, 0);

    private static final Map<java.lang.reflect.Type, Shape> SHAPES = new ConcurrentHashMap<>();

    private Crossing() {}

    public static void write(java.lang.reflect.Type declared, @Nullable Object value, ByteSink out) {
        ValueCodec.write(shapeOf(declared), value, out, NO_SCOPE);
    }

    public static @Nullable Object read(java.lang.reflect.Type declared, ByteBuffer in) {
        try {
            return ValueCodec.read(shapeOf(declared), in, NO_SCOPE);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("a message holds no " + declared.getTypeName(), e);
        }
    }

    /** An exception with its causes, as far as the runtime tells them apart. */
    public static byte[] pack(Throwable thrown) {
        ByteSink out = new ByteSink(1 << 10);
        write(Thrown.Chain.class, Thrown.ofStage(thrown, null), out);
        return out.toArray();
    }

    public static Throwable unpack(byte[] thrown) {
        return ((Thrown.Chain) requireNonNull(read(Thrown.Chain.class, ByteBuffer.wrap(thrown)))).revive(null);
    }

    private static Shape shapeOf(java.lang.reflect.Type declared) {
        return SHAPES.computeIfAbsent(declared, type -> Shape.of(type, true));
    }
}
