package io.stagecoach.testkit;

import io.stagecoach.api.*;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Sources for the suites to judge. */
public final class Sources {
    static final int ROWS = 20;

    private Sources() {}

    /** What is wrong with {@link Numbers}. */
    public enum Flaw {
        NONE,
        NEVER_SAYS_THE_END,
        COUNTS_FOR_EVER,
        FLOODS_ONE_CALL,
        IGNORES_BATCH_SIZE,
        IGNORES_OFFSET,
        SKIPS_ON_RESUME,
        FORGETS_LAST_OFFSET,
        SPLITS_OVERLAP,
        SPLITS_LEAVE_GAP,
        TEXT,
        SWALLOWS,
        LEAKS_THREAD,
        LEAKS_FILE_ON_FAILURE,
        HANGS_WHEN_INTERRUPTED,
        HANGS_IN_DESCRIBE,
        CANNOT_REPLAY
    }

    /** Emits twenty numbers, in two splits. */
    @Stage(name = "numbers")
    public static final class Numbers implements Source {
        public record Config(Flaw flaw, boolean incremental, Optional<Path> file) {}

        private final Config config;
        private final Flaw flaw;
        private final List<AutoCloseable> open = new ArrayList<>();
        private long next = -1;
        private long first;
        private long end;

        public Numbers(Config config) {
            this.config = config;
            this.flaw = config.flaw();
        }

        @Override
        public List<Dataset> describe() {
            if (flaw == Flaw.HANGS_IN_DESCRIBE) {
                new Semaphore(0).acquireUninterruptibly();
            }
            return List.of(Dataset.UNKNOWN);
        }

        @Override
        public boolean incremental() {
            return config.incremental();
        }

        @Override
        public boolean canReplay() {
            return flaw != Flaw.CANNOT_REPLAY;
        }

        @Override
        public List<Split> plan(Dataset dataset) {
            int middle = ROWS / 2 + (flaw == Flaw.SPLITS_OVERLAP ? -1 : flaw == Flaw.SPLITS_LEAVE_GAP ? 1 : 0);
            return List.of(
                    new Split("low", Map.of("from", "0", "to", "" + ROWS / 2)),
                    new Split("high", Map.of("from", "" + middle, "to", "" + ROWS)));
        }

        @Override
        public void open(Dataset dataset, Split split) throws IOException {
            first = Long.parseLong(split.get("from"));
            end = flaw == Flaw.COUNTS_FOR_EVER || flaw == Flaw.FLOODS_ONE_CALL
                    ? Long.MAX_VALUE
                    : Long.parseLong(split.get("to"));
            if (config.file().isPresent()) {
                open.add(Files.newInputStream(config.file().get()));
            }
            if (flaw == Flaw.LEAKS_THREAD) {
                Thread thread = new Thread(Numbers::prefetch, "prefetcher");
                thread.setDaemon(true);
                thread.start();
            }
        }

        private static void prefetch() {
            try {
                new CountDownLatch(1).await(20, TimeUnit.SECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }

        @Override
        public Offset produce(Offset offset, int batchSize, BatchMaker out) {
            if (flaw == Flaw.HANGS_WHEN_INTERRUPTED && Thread.interrupted()) {
                new Semaphore(0).acquireUninterruptibly();
            }
            if (next < 0) {
                next = flaw == Flaw.IGNORES_OFFSET ? first : offset.asLong(first);
                next += flaw == Flaw.SKIPS_ON_RESUME && !offset.isStart() ? 1 : 0;
            }
            long size = flaw == Flaw.FLOODS_ONE_CALL ? 1L << 60 : flaw == Flaw.IGNORES_BATCH_SIZE ? 5 : batchSize;
            for (long stop = Math.min(end, next + size); next < stop; next++) {
                add(out);
            }
            if (next < end || flaw == Flaw.NEVER_SAYS_THE_END) {
                return Offset.of(next);
            }
            out.noMoreData();
            return flaw == Flaw.FORGETS_LAST_OFFSET ? offset : Offset.of(next);
        }

        private void add(BatchMaker out) {
            try {
                out.add().set("n", flaw == Flaw.TEXT ? (Object) Long.toString(next) : (Object) next);
            } catch (RuntimeException e) {
                if (flaw != Flaw.SWALLOWS) {
                    throw e;
                }
            }
        }

        @Override
        public void close() throws Exception {
            if (flaw != Flaw.LEAKS_FILE_ON_FAILURE || next == end) {
                for (AutoCloseable resource : open) {
                    resource.close();
                }
            }
        }
    }

    /** Waits for a byte from a server, which an interrupt does not end. */
    @Stage(name = "waiter")
    public static final class Waiter implements Source {
        public record Config(int port, boolean cancels) {}

        private final Config config;
        private final Socket socket = new Socket();

        public Waiter(Config config) {
            this.config = config;
        }

        @Override
        public Offset produce(Offset offset, int batchSize, BatchMaker out) throws IOException {
            socket.connect(new java.net.InetSocketAddress(InetAddress.getLoopbackAddress(), config.port()));
            out.add().set("byte", socket.getInputStream().read());
            out.noMoreData();
            return offset;
        }

        @Override
        public void cancel() throws IOException {
            if (config.cancels()) {
                socket.close();
            }
        }

        @Override
        public void close() throws IOException {
            socket.close();
        }
    }

    /** Fetches a page with a client of the JDK's, which can't be closed. */
    @Stage(name = "page")
    public static final class Page implements Source {
        public record Config(URI url) {}

        private final Config config;
        private HttpClient client;

        public Page(Config config) {
            this.config = config;
        }

        @Override
        public void open(Dataset dataset, Split split) {
            client = HttpClient.newHttpClient();
        }

        @Override
        public Offset produce(Offset offset, int batchSize, BatchMaker out) throws Exception {
            HttpRequest request = HttpRequest.newBuilder(config.url()).build();
            out.add()
                    .set(
                            "text",
                            client.send(request, HttpResponse.BodyHandlers.ofString())
                                    .body());
            out.noMoreData();
            return offset;
        }
    }
}
