package io.stagecoach.server.runs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.stagecoach.runtime.document.DocumentException;
import io.stagecoach.runtime.document.Node;
import io.stagecoach.runtime.document.Position;
import io.stagecoach.runtime.document.Yaml;
import io.stagecoach.runtime.engine.CheckResult;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.engine.Watch;
import io.stagecoach.runtime.library.Catalog;
import io.stagecoach.runtime.log.Secrets;
import io.stagecoach.runtime.pipeline.GraphReader;
import io.stagecoach.runtime.pipeline.Pipeline;
import io.stagecoach.runtime.pipeline.Problem;
import io.stagecoach.runtime.pipeline.Problems;
import io.stagecoach.server.pipelines.Finding;
import io.stagecoach.server.pipelines.Outline;
import io.stagecoach.server.pipelines.PipelineFile;
import io.stagecoach.server.pipelines.PipelineFolder;
import io.stagecoach.server.pipelines.Schedule;
import io.stagecoach.server.secrets.MaskedText;
import io.stagecoach.server.secrets.Precedents;
import io.stagecoach.server.secrets.SecretOptions;
import io.stagecoach.server.secrets.Unmasking;
import io.stagecoach.server.wire.Refusal;
import io.stagecoach.server.wire.Wire;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Checks and previews pipelines' text, saved or not. */
public final class Trials {
    private static final int AT_ONCE = 4;
    private static final Duration LIMIT = Duration.ofSeconds(30);
    private static final Duration WAIT_FOR_TURN = Duration.ofSeconds(5);
    private static final int USUAL_ROWS = 20;
    private static final int MOST_ROWS = 200;
    private static final String TIMED_OUT = "It was stopped after " + LIMIT.toSeconds() + " s.";

    private final Host host;
    private final PipelineFolder folder;
    private final SecretOptions secrets;
    private final Precedents precedents;
    private final Semaphore turns = new Semaphore(AT_ONCE, true);
    private final Map<Guest, Instant> deadlines = new ConcurrentHashMap<>();

    /** What is to be tried. */
    public record Draft(
            @Nullable String name,
            @Nullable String text,
            @Nullable Map<String, String> parameters,
            @Nullable Boolean connect,
            @Nullable Integer rows) {}

    /** What a check found. */
    public record Checked(
            List<Finding> problems,
            List<String> notes,
            boolean outage,
            Outline graph,
            List<String> parameters,
            Schedule.@Nullable View schedule) {}

    /** What a preview saw. */
    public record Previewed(
            Report.Status status,
            @Nullable String message,
            List<Finding> problems,
            Outline graph,
            List<Rows> outputs,
            List<Rows.Rejected> errors) {}

    /**
     * A draft that has been read.
     *
     * @param shown its document with masks, from which all that is returned is taken
     * @param pipeline null if it has a problem that rules out any other check
     */
    private record Read(String name, Node shown, @Nullable Pipeline pipeline, List<Finding> problems) {}

    public Trials(Host host, PipelineFolder folder, SecretOptions secrets, Precedents precedents) {
        this.host = host;
        this.folder = folder;
        this.secrets = secrets;
        this.precedents = precedents;
    }

    public Checked check(Draft draft) {
        return check(read(draft), !Boolean.FALSE.equals(draft.connect()));
    }

    /** Checks a file as it is saved, without parameters and without running any stage's code. */
    public Checked checkOnPaper(PipelineFile file) {
        return check(read(file.name(), file, null, Map.of()), false);
    }

    private Checked check(Read read, boolean connect) {
        List<Finding> problems = new ArrayList<>(read.problems());
        Catalog catalog = host.libraries.current().catalog();
        CheckResult result = new CheckResult(List.of(), List.of(), false);
        Pipeline pipeline = read.pipeline();
        if (pipeline != null && !connect) {
            Secrets masks = new Secrets();
            Problems found = new Problems(pipeline.label(), masks);
            GraphReader.read(pipeline.screenedBy(host.screen), catalog, masks, found);
            problems.addAll(Finding.of(found.list(), read.shown()));
        } else if (pipeline != null) {
            result = attempt(read, pipeline, guest -> unlessLate(guest, guest.run.check()));
            problems.addAll(Finding.of(result.problems(), read.shown()));
        }
        Schedule.View schedule = null;
        try {
            schedule = Schedule.of(read.shown()).map(Schedule::view).orElse(null);
        } catch (DocumentException e) {
            if (problems.stream()
                    .noneMatch(found -> found.line() == e.position().line()
                            && found.column() == e.position().column())) {
                problems.add(findingOf(e, read.shown()));
            }
        }
        return new Checked(
                problems,
                result.notes(),
                result.outage(),
                Outline.of(read.shown(), catalog),
                PipelineFile.parametersOf(read.shown()),
                schedule);
    }

    private CheckResult unlessLate(Guest guest, CheckResult result) {
        return isLate(guest) && !result.problems().isEmpty()
                ? new CheckResult(List.of(new Problem("", Position.NONE, TIMED_OUT)), List.of(), true)
                : result;
    }

    public Previewed preview(Draft draft) {
        int rows = requireNonNullElse(draft.rows(), USUAL_ROWS);
        if (rows < 1 || rows > MOST_ROWS) {
            throw Refusal.badRequest("`rows` must be from 1 to " + MOST_ROWS + ".");
        }
        Read read = read(draft);
        Pipeline pipeline = read.pipeline();
        if (pipeline == null) {
            Outline graph = Outline.of(read.shown(), host.libraries.current().catalog());
            return new Previewed(
                    Report.Status.INVALID,
                    read.problems().get(0).message(),
                    read.problems(),
                    graph,
                    List.of(),
                    List.of());
        }
        return attempt(read, pipeline, guest -> {
            Watch watch = guest.run.watchFirst(rows);
            Report report = guest.explain(guest.run.preview(rows).report());
            return new Previewed(
                    report.status(),
                    report.status() == Report.Status.STOPPED && isLate(guest)
                            ? TIMED_OUT
                            : Wire.unlessEmpty(report.message()),
                    Finding.of(guest.run.problems(), read.shown()),
                    guest.outline,
                    Rows.of(watch.samples()),
                    Rows.rejectedIn(watch.samples()));
        });
    }

    /** Stops those that take too long. Call it every second. */
    public void tick() {
        deadlines.keySet().stream().filter(this::isLate).forEach(Guest::cancel);
    }

    private boolean isLate(Guest guest) {
        return deadlines.getOrDefault(guest, Instant.MAX).isBefore(Instant.now());
    }

    private <T> T attempt(Read read, Pipeline pipeline, Function<Guest, T> work) {
        awaitTurn();
        try {
            Guest guest = host.admit(read.name(), pipeline, read.shown());
            deadlines.put(guest, Instant.now().plus(LIMIT));
            try {
                return work.apply(guest);
            } finally {
                deadlines.remove(guest);
                host.leave(guest, guest.blamed ? HeapWatch.CODE : "");
            }
        } finally {
            turns.release();
        }
    }

    private void awaitTurn() {
        try {
            if (turns.tryAcquire(WAIT_FOR_TURN.toMillis(), TimeUnit.MILLISECONDS)) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw new Refusal(429, "busy", AT_ONCE + " checks and previews are under way. Try again in a moment.");
    }

    private Read read(Draft draft) {
        if (draft.name() == null && draft.text() == null) {
            throw Refusal.badRequest("Give a `name`, a `text` or both.");
        } else if (draft.text() != null && draft.text().getBytes(UTF_8).length > Pipeline.MAX_FILE_BYTES) {
            throw Refusal.tooLarge("A pipeline may hold 3 MB.");
        }
        String name = requireNonNullElse(draft.name(), "pipeline");
        Map<String, String> parameters = Request.checked(draft.parameters());
        PipelineFile saved = draft.text() == null
                ? folder.get(name)
                : draft.name() == null ? null : folder.find(name).orElse(null);
        return read(name, saved, draft.text(), parameters);
    }

    /** @param edited null for the saved text */
    private Read read(
            String name, @Nullable PipelineFile saved, @Nullable String edited, Map<String, String> parameters) {
        MaskedText masked = new MaskedText(saved == null ? "" : saved.text(), secrets, folder.saltOf(name));
        String text = requireNonNullElse(edited, masked.text());
        Node shown = PipelineFile.parse(text);
        try {
            if (edited == null && saved != null) {
                requireReadable(saved);
            }
            Node document = new Unmasking(masked, text).document();
            if (edited != null) {
                precedents.admitTrial(document);
            }
            return new Read(name, shown, Pipeline.of(document, folder.placeOf(name), parameters), List.of());
        } catch (DocumentException e) {
            return new Read(name, shown, null, List.of(findingOf(e, shown)));
        }
    }

    /** A mask may cover the very thing that is wrong with a file. */
    private static void requireReadable(PipelineFile saved) {
        if (saved.unreadable() != null) {
            throw new DocumentException(saved.unreadable(), Position.NONE);
        }
        Yaml.read(saved.text());
    }

    private static Finding findingOf(DocumentException mistake, Node document) {
        return Finding.of(String.valueOf(mistake.getMessage()), mistake.position(), document);
    }
}
