package io.stagecoach.examples.listeners;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Secret;
import io.stagecoach.embedded.Embedded;
import io.stagecoach.runtime.Stagecoach;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.testservers.Database;
import io.stagecoach.testservers.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WatchRowsTest {
    @Test
    void eachStageReportsItsRowsAndTheBadOneReachesTheErrorTable(@TempDir Path state) throws IOException {
        List<String> lines = new CopyOnWriteArrayList<>();
        try (Database database = Servers.mysql().newDatabase();
                Stagecoach stagecoach = Embedded.builder().state(state).build()) {
            database.execute(Files.readAllLines(Path.of("tables.sql")).toArray(String[]::new));

            Report report = stagecoach.run(
                    WatchRows.pipeline(database.url(), database.user(), new Secret(database.password()), lines::add));

            assertThat(report.status()).as(report.message()).isEqualTo(Report.Status.SUCCEEDED);
            assertThat(lines)
                    .containsExactlyInAnyOrder(
                            "source wrote 1",
                            "source wrote bbb",
                            "target read 1",
                            "target read bbb",
                            "target wrote 1",
                            "target rejected bbb",
                            "rejects read bbb",
                            "rejects wrote bbb");
            assertThat(database.rows("SELECT * FROM user_info_dest")).containsExactly(List.of("first", "1"));
            assertThat(database.rows("SELECT * FROM user_info_dest_error")).containsExactly(List.of("second", "bbb"));
        }
    }
}
