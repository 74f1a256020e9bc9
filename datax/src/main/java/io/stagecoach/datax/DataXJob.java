package io.stagecoach.datax;

import io.stagecoach.runtime.document.DocumentException;
import io.stagecoach.runtime.document.Position;
import io.stagecoach.runtime.document.Yaml;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.log.FileFailures;
import io.stagecoach.runtime.pipeline.Pipeline;
import io.stagecoach.runtime.pipeline.Problem;
import io.stagecoach.runtime.pipeline.RowListener;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A DataX job, translated. Translating connects to nothing, and looks only at whether a reader's path is a folder. */
public final class DataXJob {
    private static final Pattern JOB = Pattern.compile("(?U)(?:^|[{,}\\s/])[\"']?job[\"']?\\s*+:\\s*+[{/]");

    private final Path file;
    private final Translation translation;
    private final List<Problem> notes;

    private DataXJob(Path file, Translation translation, List<Problem> notes) {
        this.file = file;
        this.translation = translation;
        this.notes = notes;
    }

    /** Whether text is a job rather than a pipeline, which may be written in JSON too. */
    public static boolean isJob(String text) {
        String start = text.stripLeading();
        return (start.startsWith("{") || start.startsWith("/"))
                && JOB.matcher(start).find()
                && !Pattern.compile("\\bstages[\"']?\\s*:\\s*\\[")
                        .matcher(start)
                        .find();
    }

    /**
     * Translates the job in a file. Its relative paths start at the working directory.
     *
     * @throws InvalidJobException with every problem, if there is any
     */
    public static DataXJob read(Path file, Map<String, String> variables) {
        try {
            return parse(Pipeline.readText(file), file, variables, Path.of(""));
        } catch (IOException e) {
            throw new InvalidJobException(List.of(
                    new Problem(file.toString(), Position.NONE, "can't read the job: " + FileFailures.reason(e))));
        }
    }

    /**
     * Translates a job's text. The variables are put into it as they are, so whoever sets them can change the job.
     *
     * @param file what messages and the report call the job; it is not read
     * @param folder where relative paths start
     * @throws InvalidJobException with every problem, if there is any
     */
    public static DataXJob parse(String text, Path file, Map<String, String> variables, Path folder) {
        Findings findings = new Findings(file.toString(), variables);
        try {
            LooseJson json = new LooseJson(Variables.fill(text, variables));
            Translation translation =
                    new Translation(new Section("the file", json.read(), findings), json, folder.toAbsolutePath());
            List<Problem> problems = findings.problems();
            if (!problems.isEmpty()) {
                throw new InvalidJobException(problems);
            }
            return new DataXJob(file, translation, findings.notes());
        } catch (DocumentException e) {
            throw new InvalidJobException(
                    List.of(new Problem(file.toString(), e.position(), String.valueOf(e.getMessage()))));
        } catch (InvalidPathException e) {
            throw new InvalidJobException(
                    List.of(new Problem(file.toString(), Position.NONE, "a path is not valid: " + e.getReason())));
        }
    }

    /** Remarks on parameters that may not do what they seem to. */
    public List<Problem> notes() {
        return notes;
    }

    /**
     * The pipeline that does the job. To start afresh as DataX does, run it with {@code Restart.AFRESH}.
     *
     * @param dirtyRows the file to which dirty rows are added, as JSON Lines
     */
    public Pipeline pipeline(Path dirtyRows) {
        return Pipeline.of(new Assembly(translation, dirtyRows.toAbsolutePath(), false).tree(), file, Map.of());
    }

    /** That pipeline, with a listener on each stage that can have dirty rows. It hears of them even if the run fails. */
    public Pipeline pipeline(Path dirtyRows, RowListener listener) {
        return pipeline(dirtyRows).watchedBy(listener, new Assembly(translation, dirtyRows, false).rejecting());
    }

    /** The same pipeline as a file would hold it, with references to environment variables in place of passwords. */
    public String toYaml(Path dirtyRows) {
        return Yaml.writePlain(new Assembly(translation, dirtyRows, true).document());
    }

    /** The lines with which DataX ends a job that succeeded, for the report of a run of {@link #pipeline}. */
    public String summary(Report report) {
        return ClosingSummary.of(report, translation.times().zone());
    }
}
