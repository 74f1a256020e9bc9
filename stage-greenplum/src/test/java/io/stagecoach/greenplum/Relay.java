package io.stagecoach.greenplum;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;

/** Stands between the segments and a target, notes what they ask for, and cuts one stream. */
final class Relay implements AutoCloseable {
    final List<String> paths = new CopyOnWriteArrayList<>();

    private final ServerSocket front = new ServerSocket(0, 64, InetAddress.getByName(Greenplums.HOST));
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicLong untilCut;
    private final int behind;
    private final Cut cut;

    enum Cut {
        /** Both sides are closed in good order, as if the stream were whole. */
        CLOSE,
        RESET,
        /** The target is hung up on, and the segment hears no more. */
        ONE_SIDED
    }

    /** @param bytes how many the target may send in all before the cut */
    Relay(long bytes, Cut cut) throws IOException {
        this.untilCut = new AtomicLong(bytes);
        this.cut = cut;
        try (ServerSocket free = new ServerSocket(0, 1, front.getInetAddress())) {
            behind = free.getLocalPort();
        }
        threads.execute(this::accept);
    }

    Object[] options() {
        return new Object[] {
            "listen", Greenplums.HOST + ":" + behind, "advertise", Greenplums.HOST + ":" + front.getLocalPort()
        };
    }

    boolean hasCut() {
        return untilCut.get() < 0;
    }

    private void accept() {
        try {
            while (true) {
                Socket segment = front.accept();
                threads.execute(() -> pass(segment));
            }
        } catch (IOException closed) {
            threads.shutdown();
        }
    }

    private void pass(Socket segment) {
        try (segment) {
            String request = "";
            while (!request.endsWith("\r\n\r\n")) {
                request += (char) segment.getInputStream().readNBytes(1)[0];
            }
            paths.add(request.split(" ", -1)[1]);
            if (!passWhole(request, segment)) {
                segment.setSoLinger(cut == Cut.RESET, 0);
                if (cut == Cut.ONE_SIDED) {
                    segment.getInputStream().readAllBytes();
                }
            }
        } catch (IOException gone) {
            // The other side sees that too.
        }
    }

    private boolean passWhole(String request, Socket segment) throws IOException {
        try (Socket target = new Socket(front.getInetAddress(), behind)) {
            target.getOutputStream().write(request.getBytes(US_ASCII));
            byte[] buffer = new byte[8192];
            for (int count; (count = target.getInputStream().read(buffer)) > 0; ) {
                long left = untilCut.getAndAdd(-count);
                boolean cuts = left >= 0 && left < count;
                segment.getOutputStream().write(buffer, 0, cuts ? (int) left : count);
                if (cuts) {
                    return false;
                }
            }
            return true;
        }
    }

    @Override
    public void close() throws IOException {
        front.close();
    }
}
