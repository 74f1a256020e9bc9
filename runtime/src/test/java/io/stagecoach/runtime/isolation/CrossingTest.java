package io.stagecoach.runtime.isolation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Context;
import io.stagecoach.api.Dataset;
import io.stagecoach.api.JoiningProcessor;
import io.stagecoach.api.Keys;
import io.stagecoach.api.Lifecycle;
import io.stagecoach.api.RetryableException;
import io.stagecoach.api.Row;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Secret;
import io.stagecoach.api.SharingTarget;
import io.stagecoach.api.Source;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Template;
import io.stagecoach.runtime.state.ByteSink;
import io.stagecoach.runtime.state.RandomValues;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.net.StandardProtocolFamily;
import java.net.URI;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class CrossingTest {
    private final Peer peer = new Peer() {
        @Override
        Object call(Scope scope, int index, Method method, @Nullable Object[] arguments) {
            throw new UnsupportedOperationException();
        }

        @Override
        Thrown.Chain describe(Throwable thrown, Line line) {
            return Thrown.ofRuntime(thrown);
        }
    };
    private final Scope scope = new Scope(peer, 0);
    private final List<Object> served = new ArrayList<>();
    private SocketChannel raw;
    private Line parent;
    private Line child;

    @BeforeEach
    void connect(@TempDir Path folder) throws IOException {
        UnixDomainSocketAddress address = UnixDomainSocketAddress.of(folder.resolve("s"));
        try (ServerSocketChannel server =
                ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(address)) {
            raw = SocketChannel.open(address);
            child = new Line(raw, 0);
            parent = new Line(server.accept(), 0);
        }
        peer.scopes.put(0, scope);
        Class<?>[] types = {Context.class, BatchMaker.class};
        scope.offer(
                Proxy.newProxyInstance(getClass().getClassLoader(), types, (proxy, method, arguments) -> {
                    served.add(method.getName());
                    return null;
                }),
                List.of(types));
    }

    @AfterEach
    void hangUp() {
        parent.close();
        child.close();
    }

    @Test
    void everyMethodOfTheSdkCanCross() {
        Deque<Class<?>> pending = new ArrayDeque<>(List.of(Context.class, Protocol.Child.class, Protocol.Parent.class));
        pending.addAll(stageInterfaces());
        Set<Class<?>> seen = new HashSet<>();
        while (!pending.isEmpty()) {
            Class<?> type = pending.remove();
            for (Method method : seen.add(type) ? Signature.methodsOf(type).values() : List.<Method>of()) {
                assertThatCode(() -> {
                            Signature signature = Signature.of(method);
                            Stream.concat(signature.parameters().stream(), Stream.of(signature.result()))
                                    .forEach(shape -> addReferences(shape, pending));
                        })
                        .as("%s: teach Shape and ValueCodec its types, or answer it in ChildContext", method)
                        .doesNotThrowAnyException();
            }
        }
        assertThat(seen).contains(BatchMaker.class, SharingTarget.class, JoiningProcessor.class);
        for (Class<?> type : seen) {
            List<String> keys =
                    Stream.of(type.getDeclaredMethods()).map(Signature::keyOf).toList();
            assertThat(keys).doesNotHaveDuplicates();
        }
    }

    @Test
    void aChildCanSendNeitherClassesNorReferences() {
        for (Class<?> type : List.of(Object.class, Map.class, BatchMaker.class, Thread.class)) {
            assertThatThrownBy(() -> Shape.of(type, false)).hasMessageContaining("can't cross");
        }
    }

    @Test
    void optionsOfEveryKindArriveAsTheyWere() throws Exception {
        List<Object> values = Arrays.asList(
                "half \ud800",
                true,
                1,
                2L,
                -0.0,
                new BigDecimal("1.50"),
                Duration.ofMillis(5),
                Path.of("/a b"),
                URI.create("http://example.org/a%20b"),
                UTF_8,
                Keys.of("k"),
                new Template(List.of("a", "b"), List.of("v")),
                Map.of("nested", List.of(1, "x")),
                null);

        assertThat(cross(Object.class, values)).isEqualTo(values);
        assertThat(((Secret) cross(Object.class, new Secret("s"))).reveal()).isEqualTo("s");
    }

    @Test
    void selectedRowsKeepTheirOrigins() throws Exception {
        Batch batch = Batch.of(Schema.of(), List.of(), 5).withOrigin("shop", 10).select(new int[] {3, 0, 0});

        assertThat((Batch) cross(Batch.class, batch))
                .map(Row::origin)
                .containsExactly("row 13 of shop", "row 10 of shop", "row 10 of shop");
    }

    @Test
    void exceptionsKeepTheirKindCodeOptionAndDelay() throws Exception {
        Throwable outage = new RetryableException("busy", Duration.ofSeconds(3)).forWholeRun();
        Throwable thrown = new IOException("outer", new StageException("no-table", "gone", outage).atOption("table"));

        Throwable revived = ((Thrown.Chain) cross(Thrown.Chain.class, Thrown.ofStage(thrown, null))).revive(null);

        assertThat(revived).hasToString("java.io.IOException: outer");
        assertThat(revived.getStackTrace()[0].getLineNumber()).isEqualTo(thrown.getStackTrace()[0].getLineNumber());
        assertThat(revived).cause().isInstanceOfSatisfying(StageException.class, known -> {
            assertThat(known.code()).isEqualTo("no-table");
            assertThat(known.option()).isEqualTo("table");
        });
        assertThat(revived).rootCause().isInstanceOfSatisfying(RetryableException.class, again -> {
            assertThat(again.delay()).contains(Duration.ofSeconds(3));
            assertThat(again.isForWholeRun()).isTrue();
        });
    }

    @Test
    void aDamagedCallIsServedOrBreaksTheLine() throws Exception {
        Random random = new Random(3);
        Method add = BatchMaker.class.getMethod("add", Batch.class);
        int broken = 0;
        for (int round = 0; round < 3000; round++) {
            ByteSink call = new ByteSink(16);
            Peer.writeCall(scope, 0, Signature.of(add), new Object[] {RandomValues.batch(random)}, call);
            try {
                peer.serve(parent, damage(call, random));
                assertThat(child.receive().get()).isIn(Peer.RETURN, Peer.THROW);
            } catch (Line.Broken e) {
                assertThat(e.damaged).isTrue();
                broken++;
            }
        }
        assertThat(broken).isBetween(1000, 2999);
    }

    @Test
    void aDamagedAnswerIsAValueAnExceptionOrBreaksTheLine() throws Exception {
        Random random = new Random(5);
        Method describe = Source.class.getMethod("describe");
        Shape result = Signature.of(describe).result();
        int broken = 0;
        for (int round = 0; round < 3000; round++) {
            ByteSink answer = new ByteSink(16);
            answer.putByte(round % 2 == 0 ? Peer.RETURN : Peer.THROW);
            if (round % 2 == 0) {
                ValueCodec.write(
                        result,
                        List.of(new Dataset("t", RandomValues.batch(random).schema())),
                        answer,
                        scope);
            } else {
                Throwable thrown = new RetryableException("busy", Duration.ofSeconds(1));
                thrown.setStackTrace(new StackTraceElement[] {new StackTraceElement("A", "b", "A.java", 1)});
                ValueCodec.write(Thrown.shape(), Thrown.ofStage(thrown, null), answer, scope);
            }
            ByteBuffer damaged = damage(answer, random);
            if (damaged.get(0) == Peer.CALL) {
                continue;
            }
            ByteSink frame = child.newFrame();
            frame.room(damaged.remaining()).put(damaged);
            child.send(frame);
            try {
                peer.exchange(parent, scope, 0, describe, new Object[0]);
            } catch (Line.Broken e) {
                assertThat(e.damaged).isTrue();
                broken++;
            } catch (Throwable other) {
                assertThat(other).isSameAs(parent.caught);
            }
            child.receive();
        }
        assertThat(broken).isBetween(1000, 2999);
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 0, Line.MAX_FRAME_BYTES + 1})
    void aLengthBeyondTheLimitIsRefusedUnread(int length) throws IOException {
        raw.write(ByteBuffer.allocate(Integer.BYTES).putInt(0, length));

        assertThatThrownBy(parent::receive).isInstanceOf(Line.Broken.class).hasMessageContaining("the limit is");
    }

    @Test
    void theParentTakesNoCallThatTheChildAnswersItself() throws Exception {
        ByteSink call = new ByteSink(16);
        Peer.writeCall(
                scope, 0, Signature.of(Context.class.getMethod("reserveMemory", long.class)), new Object[] {1L}, call);

        assertThatThrownBy(() -> peer.serve(parent, call.written())).hasMessageContaining("names no method");
        assertThat(served).isEmpty();
    }

    private Object cross(Class<?> type, Object value) throws ReflectiveOperationException {
        ByteSink out = new ByteSink(16);
        ValueCodec.write(Shape.of(type, true), value, out, scope);
        return Objects.requireNonNull(ValueCodec.read(Shape.of(type, true), out.written(), scope));
    }

    /** Changes a byte, plants a huge length, or cuts the end off. */
    private static ByteBuffer damage(ByteSink whole, Random random) {
        ByteBuffer bytes = whole.written();
        int at = random.nextInt(bytes.limit() - Integer.BYTES);
        return switch (random.nextInt(3)) {
            case 0 -> bytes.put(at, (byte) random.nextInt());
            case 1 -> bytes.putInt(at, random.nextBoolean() ? Integer.MAX_VALUE : random.nextInt());
            default -> bytes.limit(at + 1);
        };
    }

    private static void addReferences(Shape shape, Deque<Class<?>> found) {
        if (shape.kind() == Shape.Kind.REFERENCE) {
            found.add(shape.type());
        }
        shape.parts().forEach(part -> addReferences(part, found));
    }

    /** Found among the SDK's sources, so that a new one needs no line here. */
    private static List<Class<?>> stageInterfaces() {
        List<Class<?>> types = new ArrayList<>();
        for (String file : Objects.requireNonNull(new File("../sdk-api/src/main/java/io/stagecoach/api").list())) {
            try {
                Class<?> type = file.contains("-")
                        ? void.class
                        : Class.forName("io.stagecoach.api." + file.replace(".java", ""));
                if (Lifecycle.class.isAssignableFrom(type)) {
                    types.add(type);
                }
            } catch (ClassNotFoundException e) {
                throw new AssertionError(e);
            }
        }
        return types;
    }
}
