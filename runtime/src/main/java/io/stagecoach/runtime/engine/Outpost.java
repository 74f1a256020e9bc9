package io.stagecoach.runtime.engine;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Load;
import io.stagecoach.api.Source;
import io.stagecoach.runtime.library.Catalog;
import io.stagecoach.runtime.library.Discovery;
import io.stagecoach.runtime.library.Library;
import io.stagecoach.runtime.log.Diversion;
import io.stagecoach.runtime.log.PrintedLines;
import io.stagecoach.runtime.log.Secrets;
import io.stagecoach.runtime.log.StageLog;
import io.stagecoach.runtime.pipeline.Graph;
import io.stagecoach.runtime.pipeline.StageNode;
import io.stagecoach.security.Grants;
import io.stagecoach.security.Guard;
import io.stagecoach.security.Policy;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A run as it is made again in a process of a cluster, with its libraries under the same grants. */
final class Outpost {
    private static final int BUDGET_DIVISOR = 3;

    /** Its stages run the code that a pipeline gives them, which is no more the runtime's own than a user's library. */
    final Attempt attempt;

    final Tally tally;
    final WireFormat format;

    private final Reports run;
    private final @Nullable Guard guard = Guard.install().orElse(null);
    private final Map<String, Library> libraries = new HashMap<>();
    private final Session session;
    private final Diversion diversion;
    private boolean standsIn;

    /** @param folder holds the {@link Baggage} */
    Outpost(RunCopy copy, Path folder, Reports run) throws IOException {
        this.run = run;
        for (RunCopy.LibraryCopy library : copy.libraries()) {
            if (library.origin() == Library.Origin.USER || library.id().equals(Catalog.SCRIPTS)) {
                requireGuard("the library \"" + library.id() + "\"");
            }
        }
        for (RunCopy.LibraryCopy library : copy.libraries()) {
            Path home = folder.resolve(Baggage.LIBRARIES).resolve(library.id());
            Grants grants = Grants.decode(library.grants()).withReadable(home);
            libraries.put(
                    library.id(),
                    Library.inChild(
                            library.id(), library.origin(), home, grants, guard, folder.resolve(Baggage.DRIVERS)));
        }
        List<StageNode> nodes = new ArrayList<>();
        for (RunCopy.StageCopy stage : copy.stages()) {
            nodes.add(stage.toNode(requireNonNull(libraries.get(stage.library()))));
        }
        Secrets secrets = new Secrets();
        copy.secrets().forEach(secrets::add);
        Environment environment = environment(copy, folder, secrets, run);
        session = Session.open(
                environment, new Graph(copy.settings(), Map.of(), Set.of(), nodes), secrets, new Halt(), false);
        session.outpost = this;
        session.history = copy.history();
        session.commitsAsItGoes = copy.flow().mode() != Load.Mode.ONCE;
        copy.stages().forEach(stage -> session.stage(stage.id()).shared.putAll(stage.shared()));
        session.beginSandboxes(false);
        Flow flow = copy.flow().toFlow(session);
        ErrorPolicy errors = new ErrorPolicy(session, flow);
        attempt = new Attempt(
                session,
                flow,
                copy.toStart(flow),
                errors,
                new Tapes(Set.of()),
                copy.settings().batchSize(),
                copy.follow());
        tally = new Tally(session, errors);
        format = new WireFormat(libraries);
        diversion = new Diversion(environment.printed(), secrets);
    }

    private static Environment environment(RunCopy copy, Path folder, Secrets secrets, Reports run) {
        return new Environment(
                new Discovery(Policy.empty(), null, null).catalog(),
                folder.resolve("state"),
                run::log,
                copy.threshold(),
                new PrintedLines(new StageLog(run::log, copy.threshold(), secrets, "")),
                InputStream.nullInputStream(),
                OutputStream.nullOutputStream(),
                new MemoryBudget(Runtime.getRuntime().maxMemory() / BUDGET_DIVISOR),
                Interceptor.NONE,
                Set.of(),
                new ActiveRuns());
    }

    void requireGuard(String code) {
        if (guard == null) {
            throw new RunFailure(
                    "guard-missing",
                    "a task manager runs without the guard, so it refuses " + code
                            + ", on which it could enforce no policy",
                    "To enable it, copy lib/security-*.jar and lib/asm-*.jar of this installation to Flink's lib/ on each"
                            + " task manager, add -javaagent:PATH/TO/THAT/security.jar to env.java.opts.taskmanager, and"
                            + " restart them.",
                    null);
        }
    }

    /** Gives the lanes here what their sources' run instances would. */
    synchronized void standIn() {
        if (!standsIn) {
            standsIn = true;
            attempt.flow.sources().stream()
                    .map(step -> step.stage)
                    .distinct()
                    .forEach(stage -> stage.tell(Source.class, Source::standIn));
        }
    }

    long rejectedFromInput(RunStage stage) {
        tally.tell(run, false);
        return run.rejectedFromInput(stage.id());
    }

    /** The journals of the run's state folder. */
    Journals journals() {
        return (sequence, group) -> new Journals.Open() {
            private long underWay;

            @Override
            public void add(String writer, Batch batch) {
                run.journal(sequence, group, writer, batch);
                underWay += batch.byteSize();
                if (underWay > 4L * Batch.FULL_BYTES) {
                    run.awaitJournal(sequence, group, false);
                    underWay = 0;
                }
            }

            @Override
            public void sync() {
                run.awaitJournal(sequence, group, true);
            }

            @Override
            public void close() {
                run.closeJournal(group);
            }
        };
    }

    void close() {
        try (diversion) {
            session.close();
            for (Library library : libraries.values()) {
                library.close();
            }
        } catch (IOException e) {
            session.log().log(Level.WARNING, "a library can't be closed", e);
        }
    }
}
