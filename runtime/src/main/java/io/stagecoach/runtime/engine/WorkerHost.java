package io.stagecoach.runtime.engine;

import static java.util.Objects.requireNonNull;

import io.stagecoach.runtime.cluster.Host;
import io.stagecoach.runtime.cluster.Post;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What the tasks of one job share in one process of a cluster: the run itself if that is embedded, and else a copy. */
public final class WorkerHost implements Host {
    private final Map<Integer, Inlet> stations = new ConcurrentHashMap<>();
    private final @Nullable Path folder;
    private @Nullable Attempt attempt;
    private @Nullable Journals journals;
    private volatile @Nullable Outpost outpost;

    /** The way of the first task that joined, by which all that they share reaches the run in order. */
    private volatile @Nullable Reports run;

    private int members;

    private WorkerHost(@Nullable Path folder) {
        this.folder = folder;
    }

    /** @param folder holds the files of the job's plan */
    public static Host in(Path folder) {
        return new WorkerHost(folder);
    }

    static Host embedded(Attempt attempt, Journals journals) {
        WorkerHost host = new WorkerHost(null);
        host.attempt = attempt;
        host.journals = journals;
        return host;
    }

    @Override
    public Task newTask(int address, Post post, Wires wires) {
        return new Worker(this, address, post, wires);
    }

    /** Returns the task's share of the attempt. Each task that has joined must {@link #leave}. */
    synchronized Attempt join(Optional<RunCopy> copy, Reports way) {
        if (attempt == null) {
            try {
                Outpost made = new Outpost(copy.orElseThrow(), requireNonNull(folder), way);
                run = way;
                outpost = made;
                journals = made.journals();
                attempt = made.attempt;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        members++;
        return attempt.share();
    }

    synchronized Journals journals() {
        return requireNonNull(journals);
    }

    Optional<Outpost> outpost() {
        return Optional.ofNullable(outpost);
    }

    /** Returns when the run knows what has been counted here. An embedded one always does. */
    void tellCounts(boolean always) {
        outpost().ifPresent(copy -> copy.tally.tell(requireNonNull(run), always));
    }

    void offer(int address, Inlet station) {
        stations.put(address, station);
    }

    /** A station of this process, which takes batches as they are. */
    Optional<Inlet> stationAt(int address) {
        return Optional.ofNullable(stations.get(address));
    }

    synchronized void leave() {
        if (--members == 0) {
            outpost().ifPresent(Outpost::close);
        }
    }
}
