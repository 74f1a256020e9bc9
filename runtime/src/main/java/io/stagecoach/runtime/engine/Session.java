package io.stagecoach.runtime.engine;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Context;
import io.stagecoach.api.StageException;
import io.stagecoach.runtime.log.Secrets;
import io.stagecoach.runtime.log.StageLog;
import io.stagecoach.runtime.pipeline.Graph;
import io.stagecoach.runtime.pipeline.Settings;
import io.stagecoach.runtime.pipeline.StageNode;
import io.stagecoach.runtime.state.Digest;
import io.stagecoach.runtime.state.PrivateFiles;
import io.stagecoach.runtime.state.TemporaryFolder;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** One run, check or preview of a graph: its stages with their run instances, and its scratch folder. */
final class Session implements AutoCloseable {
    /** Set before the stages of a run begin. */
    volatile boolean commitsAsItGoes;

    /** Set before any stage is called. */
    Supervisor supervisor = Supervisor.NONE;

    /** Set before the first row moves, if anyone is to see the rows. */
    @Nullable
    Watch watch;

    /** Set by each recovery. */
    volatile Context.History history = Context.History.NONE;

    /** The cluster that moves the rows, if one does. Set before any stage is called. */
    @Nullable
    Deployment deployment;

    /** Set if this is only a copy, in a process of a cluster. */
    @Nullable
    Outpost outpost;

    private final Environment environment;
    private final Graph graph;
    private final Secrets secrets;
    private final Halt halt;
    private final boolean preview;
    private final StageLog log;
    private final Map<String, RunStage> stages = new LinkedHashMap<>();
    private final String nonce =
            Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), 36)
                    + Long.toString(System.currentTimeMillis(), 36);
    private final TemporaryFolder scratch = new TemporaryFolder();
    private final Children children = new Children(this);

    private boolean audit;

    private Session(Environment environment, Graph graph, Secrets secrets, Halt halt, boolean preview) {
        this.environment = environment;
        this.graph = graph;
        this.secrets = secrets;
        this.halt = halt;
        this.preview = preview;
        this.log = logOf("");
        environment.printed().fallBackOn(log);
    }

    /** @param halt raised when the user stops the run */
    static Session open(Environment environment, Graph graph, Secrets secrets, Halt halt, boolean preview) {
        Session session = new Session(environment, graph, secrets, halt, preview);
        for (StageNode node : graph.stages()) {
            Path scratch = session.scratch.path().resolve(Integer.toString(session.stages.size()));
            Path state = environment.stateFolder().resolve("stages").resolve(session.keyOf(node.id()));
            session.stages.put(node.id(), new RunStage(session, node, scratch, state));
        }
        return session;
    }

    Environment environment() {
        return environment;
    }

    Settings settings() {
        return graph.settings();
    }

    Secrets secrets() {
        return secrets;
    }

    Halt halt() {
        return halt;
    }

    boolean isPreview() {
        return preview;
    }

    StageLog log() {
        return log;
    }

    StageLog logOf(String stage) {
        return new StageLog(environment.log(), environment.threshold(), secrets, stage);
    }

    /** Each stage after its inputs. */
    Collection<RunStage> stages() {
        return stages.values();
    }

    RunStage stage(String id) {
        return requireNonNull(stages.get(id));
    }

    boolean isAudit() {
        return audit;
    }

    /** Text that no other session has. */
    String nonce() {
        return nonce;
    }

    /** A name for this pipeline, with these parameters, that is the same in every run. */
    String pipelineKey() {
        return keyOf("");
    }

    /** A name for something of this pipeline, with these parameters, that is the same in every run. */
    String keyOf(String thing) {
        List<String> parts = new ArrayList<>(List.of(settings().name(), thing));
        graph.parameters().forEach((name, value) -> parts.add(name + "=" + value));
        return Digest.of(parts.toArray(new String[0]));
    }

    /** Makes a folder inside the session's scratch folder. */
    synchronized Path makeScratch(Path folder) {
        scratch.make();
        return PrivateFiles.folder(folder);
    }

    /** @param listing whether to list the grants that the stages lack, and let the harmless calls through */
    void beginSandboxes(boolean listing) {
        audit = listing;
        for (RunStage stage : stages.values()) {
            stage.sandbox.begin(stage.log, listing);
            stage.sandbox.onDenial(
                    line -> supervisor.denied(stage.node.type().library().id(), stage.id(), secrets.mask(line)));
        }
        children.start(scratch.path(), listing);
    }

    @Override
    public synchronized void close() {
        stages.values().forEach(RunStage::closeRunInstance);
        boolean lacking = children.stop();
        for (RunStage stage : stages.values()) {
            lacking |= stage.sandbox.end();
        }
        if (audit && !lacking) {
            log.log(Level.INFO, "The audit found no grant lacking.");
        }
        try {
            scratch.close();
        } catch (StageException e) {
            log.log(Level.WARNING, e.getMessage());
        }
    }
}
