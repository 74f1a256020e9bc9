package io.stagecoach.server.runs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryTest {
    private static final Request REQUEST = Request.scheduled(Map.of("password", "MARKER"));

    @TempDir
    Path folder;

    private static RunView add(History history, String pipeline, boolean ends) {
        RunView run = RunView.begun(history.nextId(), pipeline, RunView.Trigger.API, null, REQUEST, Set.of());
        history.add(run, REQUEST);
        if (ends) {
            history.end(run.endedAs(RunView.Status.FAILED, "code", "why"), Map.of(History.Part.ERRORS, "[]"), false);
        }
        return run;
    }

    @Test
    void oldAndSurplusRunsGoButUnfinishedOnesStayAndNoIdComesTwice() throws IOException {
        Path file = folder.resolve("my history?.db");
        try (Database database = new Database(file)) {
            History history = new History(database, Duration.ofDays(1), 2);
            add(history, "a", false);
            add(history, "b", true);
            IntStream.range(0, 4).forEach(round -> add(history, "a", true));
            assertThat(history.page(null, null, Long.MAX_VALUE, 10))
                    .map(RunView::id)
                    .containsExactly(6L, 5L, 2L, 1L);
            assertThat(history.part(3, History.Part.ERRORS)).isEmpty();
            assertThat(history.page("a", RunView.Status.FAILED, 6, 10))
                    .map(RunView::id)
                    .containsExactly(5L);
            history.prune(Instant.now().plus(Duration.ofDays(2)));
        }
        try (Database database = new Database(file)) {
            History history = new History(database, Duration.ofDays(1), 2);
            assertThat(history.page(null, null, Long.MAX_VALUE, 10))
                    .map(RunView::id)
                    .containsExactly(1L);
            assertThat(history.unfinished()).map(History.Unfinished::request).containsExactly(REQUEST);
            assertThat(history.nextId()).isEqualTo(7);
        }
    }

    @Test
    void aFinishedRunLeavesNoPasswordInTheFile() throws IOException {
        try (Database database = new Database(folder.resolve("history.db"))) {
            add(new History(database, Duration.ofDays(1), 2), "a", true);
        }
        assertThat(new String(Files.readAllBytes(folder.resolve("history.db")), UTF_8))
                .contains("why")
                .doesNotContain("MARKER");
    }

    @Test
    void aLaterFormatOrADamagedFileIsRefused() throws IOException {
        try (Database database = new Database(folder.resolve("history.db"))) {
            database.update("pragma user_version = 2");
        }
        assertThatThrownBy(() -> new Database(folder.resolve("history.db"))).hasMessageContaining("has format 2");
        Path damaged = Files.writeString(folder.resolve("damaged.db"), "text".repeat(1000));
        assertThatThrownBy(() -> new Database(damaged)).hasMessageContaining("Can't use the history in " + damaged);
    }
}
