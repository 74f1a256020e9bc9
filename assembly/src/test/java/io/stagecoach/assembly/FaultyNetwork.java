package io.stagecoach.assembly;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A proxy on loopback in front of a database server. It sees rows pass, drops connections and holds commits back. */
final class FaultyNetwork implements Closeable {
    /** What each row of the test holds: whether the table takes it, and a number of its own. */
    private static final Pattern MARK = Pattern.compile("(good|poor)-\\d+;");

    /** In a statement whose rows pass on other connections. */
    private static final String EXTERNAL_TABLE = "_feed";

    private static final Duration STALL = Duration.ofMillis(150);
    private static final Duration SILENCE = Duration.ofSeconds(1);

    final AtomicLong requests = new AtomicLong();
    final AtomicLong rows = new AtomicLong();

    /** The mark of the last row that was sent and that the table takes. */
    volatile String lastGoodRow = "";

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Set<Link> links = ConcurrentHashMap.newKeySet();
    private final List<ServerSocket> relays = new ArrayList<>();
    private CompletableFuture<HeldCommit> trap = CompletableFuture.completedFuture(null);
    private int commitsToPass;
    private volatile long lastHeard;

    FaultyNetwork(String host, int port, Supplier<Wire> wire) throws IOException {
        var unused = threads.submit(() -> {
            while (true) {
                Socket client = listener.accept();
                try {
                    new Link(client, new Socket(host, port)).start(wire.get());
                } catch (IOException serverIsDown) {
                    client.close();
                }
            }
        });
    }

    String address() {
        return address(listener);
    }

    private static String address(ServerSocket socket) {
        return socket.getInetAddress().getHostAddress() + ":" + socket.getLocalPort();
    }

    /** Also stands between Greenplum's segments and a target that listens on the port, and returns its address for them. */
    String relaySegments(int port) throws IOException {
        ServerSocket front = new ServerSocket(0, 50, listener.getInetAddress());
        relays.add(front);
        var unused = threads.submit(() -> {
            while (true) {
                Socket segment = front.accept();
                try {
                    new Link(new Socket(front.getInetAddress(), port), segment).start(new Wire.Gpfdist());
                } catch (IOException targetIsDown) {
                    segment.close();
                }
            }
        });
        return address(front);
    }

    /** Holds back a COMMIT that follows rows, after letting some such pass. Cancelling the result calls that off. */
    synchronized CompletableFuture<HeldCommit> holdCommit(int afterCommits) {
        commitsToPass = afterCommits;
        trap = new CompletableFuture<>();
        return trap;
    }

    private synchronized boolean holds(HeldCommit commit) {
        return !trap.isDone() && commitsToPass-- == 0 && trap.complete(commit);
    }

    void dropConnections() {
        links.forEach(link -> {
            link.dropClient();
            link.hangUp();
        });
    }

    /** Whether more requests may yet pass on a connection that is open now. */
    boolean hasClients() {
        return links.stream().anyMatch(link -> !link.requestsPassed.isDone());
    }

    /** Whether the server has ended every session, so that no transaction's outcome is still open. */
    boolean isIdle() {
        return links.isEmpty();
    }

    /**
     * Whether a client has been waiting for an answer for a while, as it does for a lock. One that sends two requests
     * at once gets the first answer, so a longer silence of all counts too.
     */
    boolean isStalled() {
        long now = System.nanoTime();
        return (hasClients() && now - lastHeard > SILENCE.toNanos())
                || links.stream()
                        .mapToLong(link -> link.waitingSince)
                        .anyMatch(since -> since != 0 && now - since > STALL.toNanos());
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (ServerSocket relay : relays) {
            relay.close();
        }
        dropConnections();
        threads.shutdown();
    }

    /** A COMMIT that the client has sent and the server has not got. The client never hears of it again. */
    static final class HeldCommit {
        private final Link link;
        private final Wire.Request request;

        private HeldCommit(Link link, Wire.Request request) {
            this.link = link;
            this.request = request;
        }

        /** The server does not notice, and keeps the transaction open. */
        void dropClient() {
            link.dropClient();
        }

        /** Returns once the server has answered, and hangs up on it. */
        void deliver() throws Exception {
            link.muted = true;
            link.send(request);
            link.mutedAnswer.get();
            link.hangUp();
        }

        void lose() {
            link.hangUp();
        }
    }

    private final class Link {
        private final Socket client;
        private final Socket server;
        private final CompletableFuture<Void> mutedAnswer = new CompletableFuture<>();
        private final CompletableFuture<Void> requestsPassed = new CompletableFuture<>();
        private volatile boolean holding;
        private volatile boolean muted;
        private volatile long waitingSince;

        Link(Socket client, Socket server) throws IOException {
            this.client = client;
            this.server = server;
            client.setTcpNoDelay(true);
            server.setTcpNoDelay(true);
        }

        void start(Wire wire) {
            lastHeard = System.nanoTime();
            links.add(this);
            requestsPassed.completeAsync(
                    () -> {
                        passRequests(wire);
                        return null;
                    },
                    threads);
            threads.execute(this::passAnswers);
        }

        private void passRequests(Wire wire) {
            try {
                DataInputStream in = new DataInputStream(new BufferedInputStream(client.getInputStream()));
                for (boolean uncommitted = false; ; ) {
                    Wire.Request request = wire.read(in);
                    if (request.commits() && uncommitted) {
                        holding = true;
                        if (holds(new HeldCommit(this, request))) {
                            return;
                        }
                        holding = false;
                    }
                    uncommitted = noteRows(request)
                            || request.text().contains(EXTERNAL_TABLE)
                            || (uncommitted && !request.commits());
                    waitingSince = System.nanoTime();
                    lastHeard = waitingSince;
                    send(request);
                    requests.incrementAndGet();
                }
            } catch (IOException clientIsGone) {
                waitingSince = 0;
                hangUp();
            }
        }

        private boolean noteRows(Wire.Request request) {
            boolean any = false;
            for (Matcher mark = MARK.matcher(request.text()); mark.find(); any = true) {
                rows.incrementAndGet();
                if (mark.group(1).equals("good")) {
                    lastGoodRow = mark.group();
                }
            }
            return any;
        }

        private void passAnswers() {
            try (server) {
                InputStream in = server.getInputStream();
                byte[] buffer = new byte[1 << 16];
                for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
                    waitingSince = 0;
                    if (muted) {
                        mutedAnswer.complete(null);
                    } else {
                        answer(buffer, length);
                    }
                }
            } catch (IOException serverIsGone) {
                // The same as the stream's end.
            }
            mutedAnswer.completeExceptionally(new IOException("the server left without answering the COMMIT"));
            if (!holding) {
                dropClient();
            }
            links.remove(this);
        }

        private void answer(byte[] buffer, int length) {
            try {
                client.getOutputStream().write(buffer, 0, length);
            } catch (IOException clientIsGone) {
                // The server is heard out all the same.
            }
        }

        void send(Wire.Request request) throws IOException {
            server.getOutputStream().write(request.text().getBytes(ISO_8859_1));
        }

        void dropClient() {
            waitingSince = 0;
            unlessClosed(client);
        }

        void hangUp() {
            unlessClosed(server::shutdownOutput);
        }

        private void unlessClosed(Closeable closing) {
            try {
                closing.close();
            } catch (IOException closedAlready) {
                // Either end may go first.
            }
        }
    }
}
