package io.stagecoach.stage.transform;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Dataset;
import io.stagecoach.api.Field;
import io.stagecoach.api.Load;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Row;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Source;
import io.stagecoach.api.Stage;
import io.stagecoach.api.Target;
import io.stagecoach.runtime.Stagecoach;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.pipeline.Pipeline;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Runs one processor over one batch, and keeps what comes out of it. */
public final class Workbench {
    /** Stands for a field that a row lacks. */
    static final Object ABSENT = new Object();

    private static final Map<String, Workbench> BENCHES = new ConcurrentHashMap<>();

    final List<Row> rows = new ArrayList<>();
    final List<Row> errors = new ArrayList<>();
    Schema described = Schema.UNKNOWN;

    private final Batch input;
    private final String name = UUID.randomUUID().toString();

    /** @param bench the workbench's name */
    public record Config(String bench) {}

    /** Emits the workbench's batch. */
    @Stage(name = "given")
    public record Given(Config config) implements Source {
        @Override
        public List<Dataset> describe() {
            return List.of(
                    new Dataset("given", BENCHES.get(config.bench()).input.schema()));
        }

        @Override
        public Offset produce(Offset offset, int batchSize, BatchMaker out) {
            out.add(BENCHES.get(config.bench()).input);
            out.noMoreData();
            return Offset.of(1);
        }
    }

    /** Hands rows to the workbench. */
    @Stage(name = "kept")
    public static final class Kept implements Target {
        private final Workbench bench;
        private List<Row> kept = new ArrayList<>();

        public Kept(Config config) {
            bench = BENCHES.get(config.bench());
        }

        @Override
        public void open(Load load) {
            kept = load.errorRows() ? bench.errors : bench.rows;
            if (!load.errorRows()) {
                bench.described = load.dataset().schema();
            }
        }

        @Override
        public void write(Batch batch) {
            batch.forEach(kept::add);
        }
    }

    Workbench(Batch input) {
        this.input = input;
        BENCHES.put(name, this);
    }

    /** A batch of the given fields, whose values follow row by row. */
    static Batch batch(List<String> names, Object... values) {
        List<Column> columns = new ArrayList<>();
        List<Field> fields = new ArrayList<>();
        for (String field : names) {
            ColumnBuilder column = ColumnBuilder.inferring();
            for (int at = fields.size(); at < values.length; at += names.size()) {
                if (values[at] == ABSENT) {
                    column.addAbsent();
                } else {
                    column.add(values[at]);
                }
            }
            Column built = column.build();
            columns.add(built);
            fields.add(Field.of(field, built.type()));
        }
        return Batch.of(Schema.of(fields), columns, values.length / names.size());
    }

    /** @param processor its type and options, as the inside of a YAML map */
    Report run(Path folder, String processor) {
        String yaml = """
                stages:
                  - {type: given, bench: %s}
                  - {id: it, %s}
                  - {id: rows, type: kept, bench: %1$s}
                  - {id: rejects, type: kept, bench: %1$s, input: it.errors}
                """.formatted(name, processor);
        try (Stagecoach stagecoach = Stagecoach.builder()
                .trusted(getClass().getClassLoader())
                .state(folder)
                .build()) {
            return stagecoach.run(Pipeline.parse(yaml, folder, Map.of()));
        }
    }

    Workbench succeed(Path folder, String processor) {
        Report report = run(folder, processor);
        assertThat(report.status()).as(report.message()).isEqualTo(Report.Status.SUCCEEDED);
        return this;
    }
}
