package io.stagecoach.server.runs;

import io.stagecoach.runtime.Stagecoach;
import io.stagecoach.runtime.document.Node;
import io.stagecoach.runtime.engine.Run;
import io.stagecoach.runtime.library.Library;
import io.stagecoach.runtime.library.StageType;
import io.stagecoach.runtime.log.LogSink;
import io.stagecoach.runtime.pipeline.Pipeline;
import io.stagecoach.runtime.pipeline.Screen;
import io.stagecoach.server.libraries.Denials;
import io.stagecoach.server.libraries.Generation;
import io.stagecoach.server.libraries.Libraries;
import io.stagecoach.server.pipelines.Outline;
import io.stagecoach.server.pipelines.PipelineFolder;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

/** Lets runs, checks and previews into the runtime, each with the libraries of that moment. */
public final class Host {
    final Set<Guest> guests = ConcurrentHashMap.newKeySet();
    final Libraries libraries;
    final Screen screen;

    /** Whether new guests are to wait. */
    volatile boolean holding;

    private final int cores = Runtime.getRuntime().availableProcessors();
    private final Turns turns = new Turns(cores);
    private final Stagecoach runtime;
    private final PipelineFolder folder;
    private final Denials denials;
    private final LogSink log;

    public Host(
            Stagecoach runtime,
            Libraries libraries,
            PipelineFolder folder,
            Screen screen,
            Denials denials,
            LogSink log) {
        this.runtime = runtime;
        this.libraries = libraries;
        this.folder = folder;
        this.screen = screen;
        this.denials = denials;
        this.log = log;
    }

    /** Every guest must {@link #leave}. */
    Guest admit(String name, Pipeline pipeline, Node document) {
        // Files that have just come must be hidden before a stage can ask for them.
        folder.list();
        Generation generation = libraries.hold();
        Run run = runtime.newRun(pipeline.screenedBy(screen), generation.catalog(), tagged(log, name));
        Guest guest =
                new Guest(name, generation, Outline.of(document, generation.catalog()), run, denials, this::awaitTurn);
        run.supervise(guest);
        guest.held = holding;
        guests.add(guest);
        return guest;
    }

    private void awaitTurn(BooleanSupplier cancelled) {
        if (guests.size() > cores) {
            turns.await(cancelled);
        }
    }

    /** The runtime keeps the latest run's sink, so it must not lead to the run. */
    private static LogSink tagged(LogSink log, String pipeline) {
        return (level, stage, message) -> log.log(level, stage.isEmpty() ? pipeline : pipeline + "/" + stage, message);
    }

    /** @param code that of its report */
    void leave(Guest guest, String code) {
        if (code.equals(HeapWatch.CODE) || code.equals("script-memory")) {
            for (Outline.Stage stage : guest.outline.stages()) {
                StageType type = guest.libraries.catalog().stages().get(stage.type());
                if (type != null && type.library().origin() == Library.Origin.USER) {
                    libraries.spoil(type.library().id());
                }
            }
        }
        guest.libraries.release();
        guests.remove(guest);
    }
}
