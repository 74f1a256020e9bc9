package io.stagecoach.runtime.isolation;

import io.stagecoach.runtime.state.ByteSink;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One side of the boundary. A call is a frame with a scope, an object's number, a method and its arguments. While a
 * thread waits for the answer it serves the calls that come back, so each side sees the threads that it would see in
 * one process.
 */
abstract class Peer {
    static final byte CALL = 1;
    static final byte RETURN = 2;
    static final byte THROW = 3;

    final Map<Integer, Scope> scopes = new ConcurrentHashMap<>();

    /** Picks a line for the current thread, and makes an {@link #exchange} on it. */
    abstract @Nullable Object call(Scope scope, int index, Method method, @Nullable Object[] arguments)
            throws Throwable;

    /** As much of an exception as the other side may learn. */
    abstract Thrown.Chain describe(Throwable thrown, Line line);

    /** @throws Line.Broken if the line can't be used any more; else whatever the other side threw */
    final @Nullable Object exchange(Line line, Scope scope, int index, Method method, @Nullable Object[] arguments)
            throws Throwable {
        Signature signature = Signature.of(method);
        ByteSink out = line.newFrame();
        writeCall(scope, index, signature, arguments, out);
        line.send(out);
        ByteBuffer in = line.receive();
        while (in.get(0) == CALL) {
            serve(line, in);
            in = line.receive();
        }
        try {
            byte kind = in.get();
            if (kind == RETURN) {
                return readLast(signature.result(), in, scope);
            } else if (kind != THROW) {
                throw new IllegalArgumentException("a message is of the unknown kind " + kind);
            }
            Object chain = readLast(Thrown.shape(), in, scope);
            line.caught = ((Thrown.Chain) Objects.requireNonNull(chain)).revive(line.thrown);
        } catch (RuntimeException | ReflectiveOperationException e) {
            throw damaged(e);
        }
        throw line.caught;
    }

    static void writeCall(Scope scope, int index, Signature signature, @Nullable Object[] arguments, ByteSink out) {
        out.putByte(CALL);
        out.putInt(scope.id);
        out.putInt(index);
        ValueCodec.writeText(Signature.keyOf(signature.method()), out);
        for (int place = 0; place < arguments.length; place++) {
            ValueCodec.write(signature.parameters().get(place), arguments[place], out, scope);
        }
    }

    /** Runs the call in a frame, and sends the answer. */
    final void serve(Line line, ByteBuffer in) {
        Call call = readCall(in);
        try {
            if (call == null) {
                throw new IllegalStateException("the stage has been closed");
            }
            Object result = call.scope().serve(call.target(), call.signature().method(), call.arguments());
            ByteSink out = line.newFrame();
            out.putByte(RETURN);
            ValueCodec.write(call.signature().result(), result, out, call.scope());
            line.send(out);
        } catch (Line.Broken e) {
            throw e;
        } catch (Throwable thrown) {
            line.thrown = thrown;
            ByteSink out = line.newFrame();
            out.putByte(THROW);
            ValueCodec.write(Thrown.shape(), describe(thrown, line), out, Objects.requireNonNull(scopes.get(0)));
            line.send(out);
        }
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record Call(
            Scope scope,
            Object target,
            Signature signature,
            @Nullable Object[] arguments) {}

    /** Null if the call's scope is gone, as when a thread outlives its stage. */
    private @Nullable Call readCall(ByteBuffer in) {
        try {
            if (in.get() != CALL) {
                throw new IllegalArgumentException("an answer came to no call");
            }
            Scope scope = scopes.get(in.getInt());
            if (scope == null) {
                return null;
            }
            Scope.Offer offer = scope.offered(in.getInt());
            Signature signature = offer.find(ValueCodec.readText(in));
            @Nullable Object[] arguments = new Object[signature.parameters().size()];
            for (int place = 0; place < arguments.length; place++) {
                arguments[place] = ValueCodec.read(signature.parameters().get(place), in, scope);
            }
            requireEnd(in);
            return new Call(scope, offer.object(), signature, arguments);
        } catch (RuntimeException | ReflectiveOperationException e) {
            throw damaged(e);
        }
    }

    private static @Nullable Object readLast(Shape shape, ByteBuffer in, Scope scope)
            throws ReflectiveOperationException {
        Object value = ValueCodec.read(shape, in, scope);
        requireEnd(in);
        return value;
    }

    private static void requireEnd(ByteBuffer in) {
        if (in.hasRemaining()) {
            throw new IllegalArgumentException("a message goes on after its end");
        }
    }

    /** The cause is left out: its class could pass for a failure of the stage, and its text is the sender's. */
    private static Line.Broken damaged(Exception cause) {
        String text = cause.toString();
        return new Line.Broken(true, text.substring(0, Math.min(text.length(), 200)), null);
    }
}
