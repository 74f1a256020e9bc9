package io.stagecoach.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.HandlerType;
import io.stagecoach.runtime.document.DocumentException;
import io.stagecoach.server.libraries.Libraries;
import io.stagecoach.server.pipelines.Outline;
import io.stagecoach.server.pipelines.PipelineFile;
import io.stagecoach.server.pipelines.PipelineFolder;
import io.stagecoach.server.pipelines.Schedule;
import io.stagecoach.server.runs.RunReader;
import io.stagecoach.server.runs.RunView;
import io.stagecoach.server.runs.Runs;
import io.stagecoach.server.runs.Scheduler;
import io.stagecoach.server.runs.Trials;
import io.stagecoach.server.secrets.MaskedText;
import io.stagecoach.server.secrets.Precedents;
import io.stagecoach.server.secrets.SecretOptions;
import io.stagecoach.server.secrets.Unmasking;
import io.stagecoach.server.wire.Refusal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Lists, reads, saves and tries pipelines. */
public final class PipelineRoutes {
    private static final Pattern UNSET_PARAMETERS =
            Pattern.compile("(?:\\s*the parameter \"[^\\n]*is not set[^\\n]*)+");

    private final PipelineFolder folder;
    private final SecretOptions secrets;
    private final Precedents precedents;
    private final Libraries libraries;
    private final Trials trials;
    private final Scheduler scheduler;
    private final Runs runs;
    private final RunReader reader;
    private final Map<String, Facts> facts = new ConcurrentHashMap<>();

    private record Summary(
            String name,
            String version,
            Instant modified,
            List<String> stages,
            List<String> parameters,
            long problems,
            Schedule.@Nullable View schedule,
            @Nullable RunView lastRun) {}

    private record Whole(String name, String version, String text, Summary summary, Outline graph) {}

    private record Save(@Nullable String text, @Nullable String version) {}

    /** What a check on paper found, for one version of the file and of the libraries. */
    private record Facts(String version, int generation, Outline graph, List<String> parameters, long problems) {}

    public PipelineRoutes(
            PipelineFolder folder,
            SecretOptions secrets,
            Precedents precedents,
            Libraries libraries,
            Trials trials,
            Scheduler scheduler,
            Runs runs,
            RunReader reader) {
        this.folder = folder;
        this.secrets = secrets;
        this.precedents = precedents;
        this.libraries = libraries;
        this.trials = trials;
        this.scheduler = scheduler;
        this.runs = runs;
        this.reader = reader;
    }

    public List<Route> routes() {
        return List.of(
                Route.get("/api/pipelines", call -> list()),
                Route.get("/api/pipelines/{name}", call -> whole(folder.get(call.name()))),
                new Route(
                        HandlerType.PUT,
                        "/api/pipelines/{name}",
                        200,
                        call -> save(call.name(), call.body(Save.class))),
                new Route(HandlerType.DELETE, "/api/pipelines/{name}", 204, this::delete),
                Route.post("/api/check", 200, call -> trials.check(call.body(Trials.Draft.class))),
                Route.post("/api/preview", 200, call -> trials.preview(call.body(Trials.Draft.class))));
    }

    private List<Summary> list() {
        List<PipelineFile> files = folder.list();
        facts.keySet().retainAll(files.stream().map(PipelineFile::name).collect(Collectors.toSet()));
        return files.stream().map(this::summary).toList();
    }

    private Whole whole(PipelineFile file) {
        return new Whole(
                file.name(),
                file.version(),
                new MaskedText(file.text(), secrets, folder.saltOf(file.name())).text(),
                summary(file),
                factsOf(file).graph());
    }

    private Whole save(String name, Save save) {
        if (save.text() == null) {
            throw Refusal.badRequest("Give the pipeline's `text`.");
        }
        // What is checked must be what is read back from the file.
        String text = new String(save.text().getBytes(UTF_8), UTF_8).replaceFirst("^\uFEFF+", "");
        return whole(folder.save(
                name,
                save.version(),
                before ->
                        admitted(name, Unmasking.restore(new MaskedText(before, secrets, folder.saltOf(name)), text))));
    }

    private String admitted(String name, String text) {
        try {
            precedents.admitSave(folder.placeOf(name), PipelineFile.parse(text));
            return text;
        } catch (DocumentException e) {
            throw Refusal.ofText("no-precedent", "It can't be saved", e);
        }
    }

    private @Nullable Object delete(Call call) {
        runs.requireIdle(call.name());
        folder.delete(call.name(), call.query("version"));
        return null;
    }

    private Summary summary(PipelineFile file) {
        Facts known = factsOf(file);
        return new Summary(
                file.name(),
                file.version(),
                file.modified(),
                known.graph().stages().stream().map(Outline.Stage::type).toList(),
                known.parameters(),
                known.problems(),
                scheduler.viewOf(file),
                reader.lastOf(file.name()).orElse(null));
    }

    private Facts factsOf(PipelineFile file) {
        int generation = libraries.current().number();
        Facts known = facts.get(file.name());
        if (known == null || !known.version().equals(file.version()) || known.generation() != generation) {
            Trials.Checked checked = trials.checkOnPaper(file);
            long problems = checked.problems().stream()
                    .filter(problem ->
                            !UNSET_PARAMETERS.matcher(problem.message()).matches())
                    .count();
            known = new Facts(file.version(), generation, checked.graph(), checked.parameters(), problems);
            facts.put(file.name(), known);
        }
        return known;
    }
}
