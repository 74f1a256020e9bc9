package io.stagecoach.runtime.engine;

import io.stagecoach.runtime.isolation.IsolatedLibrary;
import io.stagecoach.runtime.isolation.Plan;
import io.stagecoach.runtime.library.Library;
import io.stagecoach.runtime.pipeline.Isolation;
import io.stagecoach.security.MemoryCap;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The child processes of one session: one for each library that a stage or the policy isolates. */
final class Children {
    private static final Duration USUAL_TIMEOUT = Duration.ofMinutes(30);

    private final Session session;
    private final List<IsolatedLibrary> started = new ArrayList<>();

    Children(Session session) {
        this.session = session;
    }

    /** Starts the children, and hands each its library's stages. */
    void start(Path scratch, boolean audit) {
        for (RunStage stage : session.stages()) {
            Library library = stage.node.type().library();
            if (stage.isolated == null
                    && (stage.node.isolation().isPresent() || demanded(library).isPresent())) {
                if (library.folder().isEmpty()) {
                    throw RunFailure.invalid(stage, "only a stage of an installed library can be isolated");
                }
                start(library, session.makeScratch(scratch.resolve("c" + started.size())), audit);
            }
        }
    }

    private void start(Library library, Path folder, boolean audit) {
        List<RunStage> stages = session.stages().stream()
                .filter(stage -> stage.node.type().library() == library)
                .toList();
        List<Isolation> asked = stages.stream()
                .flatMap(stage -> stage.node.isolation().stream())
                .toList();
        Environment environment = session.environment();
        Plan plan = new Plan(
                library,
                stages.stream()
                        .map(stage -> new Plan.Part(
                                stage.node, stage.grants, stage.scratchFolder(), stage.stateFolder(), stage.log))
                        .toList(),
                Stream.concat(demanded(library).stream(), asked.stream().flatMap(it -> it.memory().stream()))
                        .reduce(MemoryCap::within)
                        .orElse(MemoryCap.USUAL),
                asked.stream()
                        .flatMap(it -> it.timeout().stream())
                        .max(Comparator.naturalOrder())
                        .orElse(USUAL_TIMEOUT),
                folder,
                session.isPreview(),
                audit,
                session.settings(),
                environment.threshold());
        IsolatedLibrary child = new IsolatedLibrary(
                plan, environment.standardInput(), environment.standardOutput(), session.halt()::isRaised);
        started.add(child);
        stages.forEach(stage -> stage.isolated = child);
    }

    private Optional<MemoryCap> demanded(Library library) {
        return library.place().flatMap(session.environment().catalog().policy()::isolationOf);
    }

    /** Ends the children, and returns whether an audit found grants lacking in any. */
    boolean stop() {
        boolean lacking = false;
        for (IsolatedLibrary child : started) {
            try {
                lacking |= child.stop();
            } catch (IOException e) {
                session.log().log(Level.WARNING, "a child's socket can't be closed", e);
            }
        }
        return lacking;
    }
}
