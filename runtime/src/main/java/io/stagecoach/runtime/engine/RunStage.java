package io.stagecoach.runtime.engine;

import io.stagecoach.api.Context;
import io.stagecoach.api.Guarantee;
import io.stagecoach.api.Lifecycle;
import io.stagecoach.api.Spool;
import io.stagecoach.runtime.isolation.IsolatedLibrary;
import io.stagecoach.runtime.library.Descriptor;
import io.stagecoach.runtime.library.Sandbox;
import io.stagecoach.runtime.log.StageLog;
import io.stagecoach.runtime.pipeline.StageNode;
import io.stagecoach.runtime.state.BatchFile;
import io.stagecoach.runtime.state.Counts;
import io.stagecoach.runtime.state.Cut;
import io.stagecoach.runtime.state.PrivateFiles;
import io.stagecoach.security.Grants;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One stage for the length of a run: what its instances share, its counts, and its run instance. */
final class RunStage {
    final Session session;
    final StageNode node;
    final StageLog log;
    final Grants grants;
    final Sandbox sandbox;
    final Map<String, String> shared = new ConcurrentHashMap<>();
    final Map<String, Long> counters = new ConcurrentHashMap<>();
    final ExpectedFields expected = new ExpectedFields();
    final AtomicLong read = new AtomicLong();
    final AtomicLong written = new AtomicLong();
    final AtomicLong errors = new AtomicLong();
    volatile long expectedRows;

    /** The child process that holds the stage's instances, if there is one. Set before the first is made. */
    @Nullable
    IsolatedLibrary isolated;

    /** Set before the first row moves. */
    Audience audience = new Audience(this, List.of());

    /** How many writers each destination of a target has. */
    int writers = 1;

    private final AtomicLong spools = new AtomicLong();
    private final Path scratchFolder;
    private final Path stateFolder;
    private volatile long readBefore;
    private volatile @Nullable Guarantee guarantee;
    private @Nullable Instance<Lifecycle> runInstance;

    RunStage(Session session, StageNode node, Path scratchFolder, Path stateFolder) {
        this.session = session;
        this.node = node;
        this.scratchFolder = scratchFolder;
        this.stateFolder = stateFolder;
        this.log = session.logOf(node.id());
        this.grants = node.grants().withWritable(scratchFolder).withWritable(stateFolder);
        this.sandbox =
                node.type().library().sandbox(node.id(), session.settings().name(), grants);
    }

    /** Makes an instance of the stage's class. Call it inside {@link #enter}. */
    Lifecycle create(Context context) throws Exception {
        return isolated == null ? node.type().create(node.options(), context) : isolated.create(id(), context);
    }

    /** Runs a call to the stage. An isolated one has its sandbox in the child. */
    <R> R enter(Callable<R> code) throws Exception {
        return isolated == null ? sandbox.enter(code) : code.call();
    }

    String id() {
        return node.id();
    }

    boolean isTarget() {
        return node.kind() == Descriptor.Kind.TARGET;
    }

    /** Calls the run instance, which is made when it is first needed. Only the run's own thread may. */
    <T extends Lifecycle, R> R ask(Class<T> kind, Instance.Question<T, R> question) {
        return runInstance().ask(stage -> question.ask(kind.cast(stage)));
    }

    <T extends Lifecycle> void tell(Class<T> kind, Instance.Action<T> action) {
        runInstance().tell(stage -> action.run(kind.cast(stage)));
    }

    Instance<Lifecycle> runInstance() {
        if (runInstance == null) {
            runInstance = new Instance<>(this, Lifecycle.class, session.halt(), null);
        }
        return runInstance;
    }

    void closeRunInstance() {
        if (runInstance != null) {
            runInstance.close();
        }
    }

    Path scratchFolder() {
        return session.makeScratch(scratchFolder);
    }

    Spool newSpool() {
        return BatchFile.temporary(scratchFolder().resolve(".spool-" + spools.incrementAndGet()));
    }

    Path stateFolder() {
        return session.isPreview() ? stateFolder : PrivateFiles.folder(stateFolder);
    }

    /** Records the least that this target's writers promise. */
    void promise(Guarantee least) {
        guarantee = least;
    }

    Counts counts() {
        return new Counts(read.get(), written.get(), errors.get());
    }

    /** Goes back to what a checkpoint of this run had counted, or to nothing. */
    void restore(Optional<Cut> cut) {
        Counts counts = cut.map(it -> it.counts().get(id())).orElse(Counts.NONE);
        counters.clear();
        expected.clear();
        cut.map(it -> it.counters().get(id())).ifPresent(counters::putAll);
        readBefore = counts.read();
        read.set(counts.read());
        written.set(counts.written());
        errors.set(counts.errors());
    }

    StageReport report() {
        return new StageReport(
                node.kind(),
                counts(),
                readBefore,
                expectedRows,
                Optional.ofNullable(guarantee),
                new TreeMap<>(counters));
    }
}
