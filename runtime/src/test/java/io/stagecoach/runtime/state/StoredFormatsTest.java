package io.stagecoach.runtime.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Row;
import io.stagecoach.api.Split;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What earlier versions stored must open in this one, so each format's version is pinned here as it was written. */
class StoredFormatsTest {
    private static final String CHECKPOINT_1 = """
            {"format": 1, "runKey": "k", "runId": "monday", "fingerprints": {"in": "f"},
             "splits": {"in/t": [{"name": "a", "values": {"from": "1"}, "offset": {"": "7"}, "rows": 6, "done": false}]},
             "processors": {"sum/t": {"saved": "AQI=", "finished": true}},
             "counts": {"in": {"read": 6, "written": 5, "errors": 1}}, "prepared": true,
             "counters": {"in": {"blank rows": 2}}, "writers": {"w": {"address": "a", "rejected": 1,
             "places": {"t": {"identity": "16384", "opened": true, "filled": true}}}}}""";
    private static final String LEDGER_1 = """
            {"format": 1, "activeRun": "k", "sequence": 4, "needed": 3, "finishedIds": ["sunday"], "apart": [],
             "kept": {"a": {"sequence": 4, "last": true, "bytes": "AQI="}},
             "inDoubt": {"b": {"sequence": 5, "last": false, "bytes": ""}}}""";
    private static final String JOURNAL_1 =
            "AAAA0LWkL1IBAAAAAAAAAAEAAAAFAAAAAAAAAAAAAAABAAAAAAAAAAECAAAAAWEBAAAAB0lOVEVHRVIAAABAAAAAAAAAAAAA"
                    + "AAAAAAAAAAEAAAABYgEAAAAHREVDSU1BTAAAAAAAAAAAAAAAAAEAAAAAAAAAlgIAAAABYwEAAAAEVEVYVAAAAAAAAAAAAAAA"
                    + "AAIAAAAD6Iy2AAAAAWQBAAAAA0FOWQAAAAAAAAAAAAAAAAQAAAABZQEAAAADQU5ZAAAAAAAAAAAAAAAAA1sAAAABeVsAAAAA";

    @TempDir
    Path folder;

    @Test
    void aCheckpointOfVersion1OpensAndIsWrittenBackWhole() {
        Cut cut = Cut.of(new Checkpoint(1, false, cut(CHECKPOINT_1).toBytes()));

        assertThat(List.of(cut.runKey(), cut.runId(), cut.fingerprints(), cut.writers()))
                .containsExactly(
                        "k",
                        "monday",
                        Map.of("in", "f"),
                        Map.of("w", new WriterState("a", 1, Map.of("t", new PlaceState("16384", true, true)))));
        assertThat(cut.prepared()).isTrue();
        assertThat(cut.counters()).containsEntry("in", Map.of("blank rows", 2L));
        assertThat(cut.splits().get("in/t"))
                .containsExactly(new SplitState(new Split("a", Map.of("from", "1")), Offset.of(7), 6, false));
        assertThat(cut.processors().get("sum/t").saved()).contains(new byte[] {1, 2});
        assertThat(cut.processors().get("sum/t").finished()).isTrue();
        assertThat(cut.counts()).containsEntry("in", new Counts(6, 5, 1));
    }

    @Test
    void aLedgerOfVersion1Opens() throws IOException {
        Ledger ledger = new Ledger(Files.writeString(folder.resolve("ledger.json"), LEDGER_1));

        assertThat(List.of(ledger.isActive("k"), ledger.hasFinished("sunday"), ledger.isInDoubt("b")))
                .containsOnly(true);
        assertThat(List.of(ledger.sequence(), ledger.needed())).containsExactly(4L, 3L);
        assertThat(ledger.kept("a").orElseThrow().bytes()).containsExactly(1, 2);
    }

    @Test
    void aJournalOfVersion1Opens() throws IOException {
        Path path = Files.write(folder.resolve("journal"), Base64.getDecoder().decode(JOURNAL_1));

        try (BatchFile journal = BatchFile.open(path)) {
            Row row = journal.iterator().next().row(0);
            assertThat(row.operation()).isEqualTo(Operation.DELETE);
            assertThat(row).hasToString("{\"a\":1,\"b\":1.50,\"c\":\"茶\",\"d\":null,\"e\":[true]}");
        }
    }

    @Test
    void aNewerOrDamagedCheckpointIsRefused() {
        assertThatThrownBy(() -> cut(CHECKPOINT_1.replace("\"format\": 1", "\"format\": 2")))
                .hasMessageContaining("newer");
        assertThatThrownBy(() -> cut(CHECKPOINT_1.substring(0, 90))).hasMessageContaining("damaged");
    }

    private static Cut cut(String json) {
        return Cut.of(new Checkpoint(1, false, json.getBytes(UTF_8)));
    }
}
