package io.stagecoach.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The threads, sockets and files that a run has left, beyond those that were there when this object was made. */
final class Leftovers {
    private static final Path DESCRIPTORS = Path.of("/proc/self/fd");
    private static final Duration POLL = Duration.ofMillis(20);
    private static final Duration LEAST_GRACE = Duration.ofSeconds(1);

    /** The JVM's own, which come and go whatever a stage does. */
    private static final Pattern SHARED_THREADS = Pattern.compile(
            "ForkJoinPool\\.commonPool.*|CompletableFutureDelayScheduler|process reaper.*|HttpClient-\\d+-Worker.*");

    /** Class loaders keep their jars open, and pipes and selectors belong to whatever else is listed. */
    private static final Pattern SHARED_FILES = Pattern.compile("/(proc|sys|dev)/.*|.*\\.jar|pipe:.*|anon_inode:.*");

    private final Set<Thread> threadsBefore = Set.copyOf(threadsOfRuns());
    private final Map<String, String> filesBefore = canListFiles() ? openFiles() : Map.of();
    private final Queue<Object> held = new ConcurrentLinkedQueue<>();

    static boolean canListFiles() {
        return Files.isDirectory(DESCRIPTORS);
    }

    /** Keeps an instance from the garbage collector, which would close what the instance forgot to. */
    void hold(Object instance) {
        if (held.stream().noneMatch(other -> other == instance)) {
            held.add(instance);
        }
    }

    /** What is still listed once it has had time to end. */
    List<String> await(Function<Leftovers, List<String>> listing, Duration patience) {
        List<String> left = poll(listing, Collections.max(List.of(LEAST_GRACE, patience.dividedBy(10))));
        if (!left.isEmpty() && newThreads().anyMatch(thread -> thread.getName().startsWith("HttpClient-"))) {
            // Before JDK 21 an HttpClient can't be closed. It ends, within seconds, once it has been collected.
            held.clear();
            System.gc();
            left = poll(listing, patience);
        }
        return left;
    }

    List<String> threads() {
        return newThreads()
                .map(thread ->
                        "\"" + thread.getName() + "\"" + Spy.framesOf(thread).replace("\n", "\n  "))
                .toList();
    }

    List<String> files() {
        Map<String, String> now = openFiles();
        now.entrySet().removeAll(filesBefore.entrySet());
        return now.values().stream().map(Leftovers::describe).sorted().toList();
    }

    private List<String> poll(Function<Leftovers, List<String>> listing, Duration time) {
        long start = System.nanoTime();
        List<String> left = listing.apply(this);
        while (!left.isEmpty() && System.nanoTime() - start < time.toNanos()) {
            LockSupport.parkNanos(POLL.toNanos());
            left = listing.apply(this);
        }
        return left;
    }

    private Stream<Thread> newThreads() {
        return threadsOfRuns().stream()
                .filter(thread -> !threadsBefore.contains(thread))
                .filter(thread -> !SHARED_THREADS.matcher(thread.getName()).matches());
    }

    private static List<Thread> threadsOfRuns() {
        Thread[] threads = new Thread[2 * Trial.THREADS.activeCount() + 16];
        return Arrays.asList(threads).subList(0, Trial.THREADS.enumerate(threads));
    }

    /** What each descriptor leads to. */
    private static Map<String, String> openFiles() {
        Map<String, String> files = new HashMap<>();
        try (DirectoryStream<Path> descriptors = Files.newDirectoryStream(DESCRIPTORS)) {
            for (Path descriptor : descriptors) {
                try {
                    files.put(
                            descriptor.toString(),
                            Files.readSymbolicLink(descriptor).toString());
                } catch (IOException e) {
                    // It has been closed since it was listed.
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        files.values().removeIf(SHARED_FILES.asMatchPredicate());
        return files;
    }

    private static String describe(String link) {
        if (!link.startsWith("socket:[")) {
            return "the file " + link;
        }
        String inode = link.substring("socket:[".length(), link.length() - 1);
        for (String table : List.of("tcp6", "tcp")) {
            // The columns are a number, the local and the remote address, and in tenth place the inode.
            try (Stream<String> lines = Files.lines(Path.of("/proc/self/net", table))) {
                List<String> ends = lines.map(line -> line.strip().split("\\s+", -1))
                        .filter(columns -> columns[9].equals(inode))
                        .map(columns -> "a socket from port " + port(columns[1]) + " to port " + port(columns[2]))
                        .toList();
                if (!ends.isEmpty()) {
                    return ends.get(0);
                }
            } catch (IOException e) {
                // The machine lacks this protocol.
            }
        }
        return "a socket";
    }

    private static int port(String address) {
        return Integer.parseInt(address.substring(address.indexOf(':') + 1), 16);
    }
}
