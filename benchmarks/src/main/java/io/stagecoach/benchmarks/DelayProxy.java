package io.stagecoach.benchmarks;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;

/** Passes connections from a port on loopback to a server, and delays their bytes as a distant network does. */
final class DelayProxy implements AutoCloseable {
    private static final int CHUNK_BYTES = 1 << 16;
    private static final int CHUNKS_IN_FLIGHT = 256;

    private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final long oneWayNanos;

    /** @param bytes none at the end of the stream */
    @SuppressWarnings("ArrayRecordComponent")
    private record Chunk(long due, byte[] bytes) {}

    private interface Work {
        void run() throws IOException, InterruptedException;
    }

    DelayProxy(String host, int port, Duration roundTrip) throws IOException {
        oneWayNanos = roundTrip.toNanos() / 2;
        start(() -> {
            while (true) {
                Socket client = listener.accept();
                Socket server = new Socket(host, port);
                pass(client, server);
                pass(server, client);
            }
        });
    }

    /** Host and port. */
    String address() {
        return listener.getInetAddress().getHostAddress() + ":" + listener.getLocalPort();
    }

    private void pass(Socket from, Socket to) throws IOException {
        to.setTcpNoDelay(true);
        BlockingQueue<Chunk> inFlight = new ArrayBlockingQueue<>(CHUNKS_IN_FLIGHT);
        start(() -> {
            byte[] buffer = new byte[CHUNK_BYTES];
            try {
                for (int count; (count = from.getInputStream().read(buffer)) > 0; ) {
                    inFlight.put(new Chunk(System.nanoTime() + oneWayNanos, Arrays.copyOf(buffer, count)));
                }
            } finally {
                inFlight.put(new Chunk(0, new byte[0]));
            }
        });
        start(() -> {
            try (to) {
                for (Chunk chunk = inFlight.take(); chunk.bytes().length > 0; chunk = inFlight.take()) {
                    TimeUnit.NANOSECONDS.sleep(chunk.due() - System.nanoTime());
                    to.getOutputStream().write(chunk.bytes());
                }
            }
        });
    }

    private static void start(Work work) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
            } catch (IOException | InterruptedException e) {
                // A socket was closed. If that was too early, its client reports it.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
