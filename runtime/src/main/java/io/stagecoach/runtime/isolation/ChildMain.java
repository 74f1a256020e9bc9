package io.stagecoach.runtime.isolation;

import io.stagecoach.runtime.log.JdkLogging;
import io.stagecoach.security.Guard;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * The child process. Each of its workers serves one thread of the parent. Its standard input names the calls to
 * interrupt, and ends when the run does.
 */
public final class ChildMain extends Peer {
    private final Path sockets;
    private final Map<Integer, Worker> workers = new ConcurrentHashMap<>();
    private final Semaphore callers = new Semaphore(Protocol.MAX_CALLERS);
    private final Queue<Line> idleCallers = new ConcurrentLinkedQueue<>();

    private ChildMain(Path sockets) {
        this.sockets = sockets;
    }

    /** Takes the folder of the parent's sockets. */
    public static void main(String[] arguments) throws IOException {
        JdkLogging.select();
        DataInputStream control = new DataInputStream(System.in);
        System.setIn(InputStream.nullInputStream());
        ChildMain child = new ChildMain(Path.of(arguments[0]));
        // Guarding the JDK takes about as long as getting ready for calls, so both happen at once.
        ChildProcess.daemon("guard", ChildMain::guard).start();
        Scope root = new Scope(child, 0);
        Protocol.Parent parent = (Protocol.Parent) root.proxy(0, Protocol.Parent.class);
        root.offer(new StageHost(child, parent), List.of(Protocol.Child.class));
        child.scopes.put(0, root);
        child.new Worker(0).start();
        try {
            while (true) {
                Worker worker = child.workers.get(control.readInt());
                int call = control.readInt();
                if (worker != null) {
                    worker.interruptCall(call);
                }
            }
        } catch (EOFException e) {
            Runtime.getRuntime().halt(0);
        }
    }

    static Guard guard() {
        return Guard.install().orElseThrow(() -> new IllegalStateException("the guard's agent is missing"));
    }

    @Override
    @Nullable
    Object call(Scope scope, int index, Method method, @Nullable Object[] arguments) throws Throwable {
        if (Thread.currentThread() instanceof Worker worker) {
            return exchange(Objects.requireNonNull(worker.line), scope, index, method, arguments);
        }
        callers.acquireUninterruptibly();
        Line line = idleCallers.poll();
        try {
            line = line == null ? guard().asHost(() -> connect(Protocol.CALLERS, 0)) : line;
            return exchange(line, scope, index, method, arguments);
        } finally {
            if (line != null) {
                idleCallers.add(line);
            }
            callers.release();
        }
    }

    @Override
    Thrown.Chain describe(Throwable thrown, Line line) {
        return Thrown.ofStage(thrown, line.caught);
    }

    private Line connect(String socket, int number) throws IOException {
        boolean interrupted = Thread.interrupted();
        try {
            return new Line(SocketChannel.open(UnixDomainSocketAddress.of(sockets.resolve(socket))), number);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** The newest worker is a spare, which starts the next when it gets its first call. */
    private final class Worker extends Thread {
        private final int number;
        private final Object turn = new Object();
        private @Nullable Line line;
        private int calls;
        private int unwanted;
        private boolean busy;

        Worker(int number) {
            super("stagecoach-worker-" + number);
            this.number = number;
        }

        @Override
        public void run() {
            workers.put(number, this);
            try (Line own = connect(Protocol.WORKERS, number)) {
                line = own;
                ByteBuffer frame = own.receive();
                new Worker(number + 1).start();
                while (true) {
                    setBusy(true);
                    serve(own, frame);
                    setBusy(false);
                    frame = own.receive();
                }
            } catch (IOException e) {
                e.printStackTrace();
                Runtime.getRuntime().halt(1);
            } catch (Line.Broken ended) {
                workers.remove(number);
            }
        }

        private void setBusy(boolean now) {
            synchronized (turn) {
                busy = now;
                calls += now ? 1 : 0;
                Thread.interrupted();
                interruptCall(unwanted);
            }
        }

        /** The order may come before its call has been read, or after it has ended. */
        void interruptCall(int call) {
            synchronized (turn) {
                unwanted = call;
                if (busy && calls == call) {
                    interrupt();
                }
            }
        }
    }
}
