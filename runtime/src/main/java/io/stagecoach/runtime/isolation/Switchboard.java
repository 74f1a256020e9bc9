package io.stagecoach.runtime.isolation;

import java.io.Closeable;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The parent's sockets. It only ever listens, so a child can't lead it to another program's socket. */
final class Switchboard {
    private static final int POLL_MILLIS = 20;

    private final BlockingQueue<Line> workers = new ArrayBlockingQueue<>(1);
    private final List<Closeable> open = new ArrayList<>();
    private final List<Thread> acceptors = new ArrayList<>();
    private boolean closed;

    private interface Taker {
        void take(Line line) throws InterruptedException;
    }

    /** @param callers serves a line of {@link Protocol#CALLERS}, on a thread of its own */
    void listen(Path folder, Consumer<Line> callers) throws IOException {
        listen(folder.resolve(Protocol.WORKERS), Integer.MAX_VALUE, workers::put);
        listen(
                folder.resolve(Protocol.CALLERS),
                Protocol.MAX_CALLERS,
                line -> ChildProcess.daemon("caller", () -> callers.accept(line))
                        .start());
    }

    /** A line to a new thread of the child; null if none comes in a moment. An interrupt is kept for later. */
    @Nullable
    Line pollWorker() {
        boolean interrupted = Thread.interrupted();
        try {
            return workers.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            interrupted = true;
            return null;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    synchronized void hangUp(Line line) {
        open.remove(line);
        line.close();
    }

    synchronized void close() throws IOException {
        closed = true;
        acceptors.forEach(Thread::interrupt);
        for (Closeable each : open) {
            each.close();
        }
    }

    private synchronized void listen(Path socket, int most, Taker taker) throws IOException {
        ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
        open.add(server);
        server.bind(UnixDomainSocketAddress.of(socket));
        Thread acceptor = ChildProcess.daemon("acceptor", () -> {
            try {
                for (int number = 0; number < most; number++) {
                    taker.take(keep(new Line(server.accept(), number)));
                }
            } catch (IOException | InterruptedException ended) {
                // The run is over.
            }
        });
        acceptors.add(acceptor);
        acceptor.start();
    }

    private synchronized Line keep(Line line) throws IOException {
        if (closed) {
            line.close();
            throw new ClosedChannelException();
        }
        open.add(line);
        return line;
    }
}
