package io.stagecoach.greenplum.gpfdist;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.Closeable;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.SecureRandom;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultHttpRequestParser;
import org.apache.hc.core5.http.impl.io.SessionInputBufferImpl;
import org.jspecify.annotations.Nullable;

/**
 * Serves one {@link Feed} at a time over HTTP, with a thread for each segment. The JDK's server won't do: it respells
 * {@code X-GP-PROTO}, without which a segment takes a cut stream for a whole one.
 */
final class Listener implements Closeable {
    static final int LONGEST_LINE = 2048;
    static final int MOST_HEADERS = 64;

    /** Connections that have yet to ask for anything. One more drops the oldest. */
    static final int MOST_STRANGERS = 1024;

    private static final int SILENCE_MILLIS = 30_000;
    private static final Http1Config LIMITS = Http1Config.custom()
            .setMaxLineLength(LONGEST_LINE)
            .setMaxHeaderCount(MOST_HEADERS)
            .build();
    private static final String ROWS_FOLLOW = "200 OK\r\nContent-Type: text/plain\r\nX-GP-PROTO: 1";

    private final ServerSocket server;
    private final SecureRandom random = new SecureRandom();
    private final ExecutorService threads = Executors.newCachedThreadPool(Listener::daemon);
    private final Deque<Socket> strangers = new ArrayDeque<>();
    private final Set<Socket> connections = ConcurrentHashMap.newKeySet();
    private volatile @Nullable Feed current;

    /** @param server a bound socket, which this closes */
    Listener(ServerSocket server) {
        this.server = server;
        threads.execute(this::accept);
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "gpfdist");
        thread.setDaemon(true);
        return thread;
    }

    /** A feed under a new path, which takes the place of the last. */
    Feed newFeed() {
        closeFeed();
        Feed feed = new Feed(random);
        current = feed;
        return feed;
    }

    private void closeFeed() {
        Feed last = current;
        if (last != null) {
            last.close();
        }
    }

    /** Runs work beside the caller, for no longer than this listens. */
    <T> Future<T> beside(Callable<T> work) {
        return threads.submit(work);
    }

    private void accept() {
        try (server) {
            while (true) {
                Socket socket = server.accept();
                connections.add(socket);
                meet(socket);
                try {
                    threads.execute(() -> converse(socket));
                } catch (RejectedExecutionException closing) {
                    socket.close();
                }
            }
        } catch (IOException e) {
            // Nothing listens from here on, which the next statement's segments report.
        }
    }

    private synchronized void meet(Socket socket) throws IOException {
        strangers.add(socket);
        if (strangers.size() > MOST_STRANGERS) {
            strangers.remove().close();
        }
    }

    private synchronized void forget(Socket socket) {
        strangers.remove(socket);
    }

    private void converse(Socket socket) {
        try (socket) {
            socket.setSoTimeout(SILENCE_MILLIS);
            socket.setTcpNoDelay(true);
            ClassicHttpRequest request = read(socket);
            forget(socket);
            answer(request, socket);
        } catch (IOException e) {
            // A stranger's failure is its own, and a segment's has broken the feed.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            forget(socket);
            connections.remove(socket);
        }
    }

    private static @Nullable ClassicHttpRequest read(Socket socket) throws IOException {
        try {
            return new DefaultHttpRequestParser(LIMITS)
                    .parse(new SessionInputBufferImpl(LONGEST_LINE, LONGEST_LINE), socket.getInputStream());
        } catch (HttpException | IllegalArgumentException malformed) {
            return null;
        }
    }

    private void answer(@Nullable ClassicHttpRequest request, Socket socket) throws IOException, InterruptedException {
        Feed feed = current;
        if (request == null
                || !request.getMethod().equals("GET")
                || !header(request, "X-GP-PROTO").equals("1")
                || !header(request, "X-GP-SEGMENT-ID").matches("\\d{1,5}")) {
            respond(socket, "400 Bad Request");
        } else if (feed == null || !feed.admits(request.getPath(), header(request, "X-GP-SEGMENT-ID"))) {
            respond(socket, "404 Not Found");
        } else {
            respond(socket, ROWS_FOLLOW);
            feed.serve(socket.getOutputStream());
        }
    }

    private static String header(ClassicHttpRequest request, String name) {
        Header header = request.getFirstHeader(name);
        return header == null ? "" : header.getValue();
    }

    private static void respond(Socket socket, String head) throws IOException {
        socket.getOutputStream().write(("HTTP/1.1 " + head + "\r\nConnection: close\r\n\r\n").getBytes(US_ASCII));
    }

    @Override
    public void close() throws IOException {
        closeFeed();
        threads.shutdownNow();
        server.close();
        for (Socket socket : List.copyOf(connections)) {
            socket.close();
        }
    }
}
