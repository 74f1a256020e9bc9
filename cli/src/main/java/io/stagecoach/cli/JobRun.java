package io.stagecoach.cli;

import io.stagecoach.datax.DataXJob;
import io.stagecoach.datax.InvalidJobException;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.engine.RunOptions;
import io.stagecoach.runtime.log.FileFailures;
import io.stagecoach.runtime.pipeline.Pipeline;
import io.stagecoach.runtime.state.PrivateFiles;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/**
 * One run of a DataX job. It has a state folder of its own, which ends with it: so it starts afresh, and one job file can
 * run several times at once.
 */
final class JobRun {
    private final StagecoachCommand parent;
    private final Running running;
    private final boolean asDataX;

    /** @param asDataX whether every failure has DataX's status, and the summary goes to standard output */
    JobRun(StagecoachCommand parent, Running running, boolean asDataX) {
        this.parent = parent;
        this.running = running;
        this.asDataX = asDataX;
    }

    int run(Path file, PipelineParameters parameters) {
        int status = translateAndRun(file, parameters);
        return asDataX && status == ExitStatus.INVALID ? ExitStatus.FAILED : status;
    }

    private int translateAndRun(Path file, PipelineParameters parameters) {
        Map<Path, String> reads = Map.of(file, "the job file");
        DataXJob job;
        try {
            job = parameters.readJob(file);
        } catch (InvalidJobException e) {
            return running.refuse(parent, Pipeline.read(file, Map.of()), reads, String.valueOf(e.getMessage()));
        }
        job.notes().forEach(note -> parent.console.log(Level.WARNING, "", note.toString()));
        Path folder = newFolder();
        DirtyRows dirty = new DirtyRows(folder.resolve(PipelineParameters.dirtyRowsOf(file)));
        running.keepStateIn(folder.resolve("state"), report -> end(job, report, folder, dirty));
        return running.run(parent, job.pipeline(dirty.file, dirty), RunOptions.DEFAULT, reads, Report::message);
    }

    private Path newFolder() {

        String name = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString().replace(":", "") + "-"
                + Integer.toHexString(ThreadLocalRandom.current().nextInt());
        return PrivateFiles.folder(running.stateFolder().resolve("datax").resolve(name));
    }

    private void end(DataXJob job, Report report, Path folder, DirtyRows dirty) {
        String named = "";
        try {
            named = dirty.settle() ? "Dirty rows: " + dirty.file : "";
            PrivateFiles.delete(named.isEmpty() ? folder : folder.resolve("state"));
        } catch (IOException e) {
            parent.console.log(Level.WARNING, "", "can't write " + dirty.file + ": " + FileFailures.reason(e));
        }
        String text = ((report.status() == Report.Status.SUCCEEDED ? job.summary(report) + "\n" : "") + named).strip();
        if (!text.isEmpty() && asDataX) {
            parent.console.print(text);
        } else if (!text.isEmpty()) {
            parent.console.say(text);
        }
    }
}
