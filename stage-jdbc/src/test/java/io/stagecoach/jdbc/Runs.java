package io.stagecoach.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Conversion;
import io.stagecoach.api.Row;
import io.stagecoach.api.Type;
import io.stagecoach.runtime.Stagecoach;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.pipeline.Pipeline;
import io.stagecoach.runtime.pipeline.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs pipelines whose stages are given as maps. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
public abstract class Runs {
    static final Path DRIVERS = Path.of("target", "drivers").toAbsolutePath();

    protected Path folder;
    protected Stagecoach stagecoach;
    protected final Map<String, Object> settings = new LinkedHashMap<>();
    protected final Map<String, String> parameters = new HashMap<>();

    /** What a run that tolerates bad rows did. */
    public record Tolerated(Report report, List<Row> errors) {
        public List<String> errors(String field) {
            return errors.stream().map(row -> row.getString(field)).toList();
        }
    }

    @BeforeAll
    void startRuntime(@TempDir Path temporary) {
        folder = temporary;
        stagecoach = Stagecoach.builder()
                .trusted(getClass().getClassLoader())
                .state(folder.resolve("state"))
                .drivers(DRIVERS)
                .build();
    }

    @BeforeEach
    void namePipeline() {
        parameters.clear();
        settings.clear();
        settings.put("name", "test-" + UUID.randomUUID());
    }

    @AfterAll
    void stopRuntime() {
        stagecoach.close();
    }

    /** The stage with more options, given as names and values in turn. */
    public static Map<String, Object> with(Map<String, Object> stage, Object... options) {
        Map<String, Object> all = new LinkedHashMap<>(stage);
        for (int index = 0; index < options.length; index += 2) {
            all.put((String) options[index], options[index + 1]);
        }
        return all;
    }

    protected static Map<String, Object> given(String fields, Object... values) {
        return GivenRows.of(GivenRows.batch(fields, values));
    }

    protected Pipeline pipeline(Map<?, ?>... stages) {
        Object json = new Conversion(Optional.empty()).convert(with(settings, "stages", List.of(stages)), Type.TEXT);
        return Pipeline.parse((String) json, folder, parameters);
    }

    protected Report run(Map<?, ?>... stages) {
        return stagecoach.run(pipeline(stages));
    }

    protected Report succeed(Map<?, ?>... stages) {
        Report report = run(stages);
        assertThat(report.status()).as(report.message()).isEqualTo(Report.Status.SUCCEEDED);
        return report;
    }

    /** The message of a run that must fail. */
    protected String fail(Map<?, ?>... stages) {
        Report report = run(stages);
        assertThat(report.status()).as(report.message()).isEqualTo(Report.Status.FAILED);
        return report.message();
    }

    /** The one problem that checking must find. */
    protected String problem(Map<?, ?>... stages) {
        List<Problem> problems = stagecoach.check(pipeline(stages)).problems();
        assertThat(problems).hasSize(1);
        return problems.get(0).toString();
    }

    protected Tolerated tolerate(Map<String, Object> source, Map<String, Object> target) {
        List<Row> errors = new ArrayList<>();
        Report report =
                succeed(source, target, with(SeenRows.by(batch -> batch.forEach(errors::add)), "input", "out.errors"));
        return new Tolerated(report, errors);
    }

    protected List<Row> read(Map<String, Object> source) {
        List<Row> rows = new ArrayList<>();
        succeed(source, SeenRows.by(batch -> batch.forEach(rows::add)));
        return rows;
    }

    protected List<String> read(Map<String, Object> source, String field) {
        return read(source).stream().map(row -> row.getString(field)).toList();
    }
}
