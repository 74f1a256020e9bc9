package io.stagecoach.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Source;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.engine.RunOptions;
import io.stagecoach.runtime.pipeline.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Names of fields that only the rows can confirm. One of two files has the field {@code amount}. */
class MissingFieldTest extends Hosting {
    @BeforeEach
    void prepare() throws IOException {
        stagecoach.close();
        stagecoach =
                Embedded.builder().state(folder.resolve("state")).trustScripts().build();
        Files.writeString(folder.resolve("in1.jsonl"), "{\"id\": 1}\n".repeat(500));
        Files.writeString(folder.resolve("in2.jsonl"), "{\"id\": 2, \"amount\": 5}\n");
        Files.writeString(folder.resolve("side.csv"), "n\n5\n");
    }

    private Report run(String sourceOptions, String stages) {
        return stagecoach.run(Pipeline.parse("""
                {commitEvery: 1ms, batchSize: 5, parallelism: 2, stages: [
                  {id: side, type: file-source, path: side.csv}, {type: discard},
                  {id: in, type: file-source, path: 'in*.jsonl', %s}, %s, {id: out, type: file-target, path: out.jsonl}]}
                """.formatted(sourceOptions, stages), folder, Map.of()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{type: filter, where: amuont > 1}",
                "{type: compute, fields: {twice: amuont * 2}}",
                "{type: select, drop: [amuont]}",
                "{type: explode, field: amuont, separator: ','}",
                "{type: regex, field: amuont, pattern: x}",
                "{type: lookup, with: side, keys: {amuont: n}}",
                "{type: fuzzy-match, with: side, keys: {amuont: n}}",
                "{type: java, script: 'if (!row.isNull(\"amuont\")) out.add(row);'}"
            })
    void aMisspeltNameFailsTheRunBeforeItsRowsAreCommitted(String stage) {
        Report report = run("", stage);
        assertThat(report.code()).as(report.message()).isEqualTo("field-missing");
        assertThat(report.message())
                .contains("no row had the field \"amuont\"", "Did you mean \"amount\"?")
                .doesNotContain("may have written");
        assertThat(report.stage("out").written()).as("committed rows").isZero();
        assertThat(folder.resolve("out.jsonl")).doesNotExist();
    }

    @Test
    void oneRowInAnyLaneConfirmsAName() {
        assertThat(run("", "{type: filter, where: amount > 1}").status()).isEqualTo(Report.Status.SUCCEEDED);
        assertThat(folder.resolve("out.jsonl")).content().hasLineCount(1);
    }

    @Test
    void aDeclaredFieldMayBeInNoRow() {
        String filter = "{type: filter, where: note is null}";
        assertThat(run("types: {note: text}", filter).status()).isEqualTo(Report.Status.SUCCEEDED);
        assertThat(folder.resolve("out.jsonl")).content().hasLineCount(501).doesNotContain("note");
        assertThat(run("", "{type: select, optional: [note]}, " + filter).status())
                .isEqualTo(Report.Status.SUCCEEDED);
    }

    @Test
    void aFollowedRunFailsInPlaceOfItsFirstCommit() {
        Source endless = new Source() {
            @Override
            public Offset produce(Offset offset, int batchSize, BatchMaker out) {
                if (offset.isStart()) {
                    out.add().set("amount", 5);
                }
                out.noMoreData();
                return Offset.of(1);
            }

            @Override
            public boolean incremental() {
                return true;
            }
        };
        Pipeline pipeline = Pipeline.named("followed")
                .source("in", endless)
                .stage("large", "filter")
                .option("where", "amuont > 1")
                .stage("out", "discard")
                .build();
        Report report = stagecoach.newRun(pipeline).execute(new RunOptions(true, "", RunOptions.Restart.WHEN_SAFE));
        assertThat(report.message()).contains("no row had the field \"amuont\"");
        assertThat(report.stage("out").written()).as("committed rows").isZero();
    }
}
