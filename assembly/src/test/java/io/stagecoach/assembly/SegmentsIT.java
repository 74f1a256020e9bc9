package io.stagecoach.assembly;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.stagecoach.testservers.Database;
import io.stagecoach.testservers.Servers;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The distribution and Greenplum's segments on this machine, under the guard. */
@Timeout(180)
class SegmentsIT {
    static final String EXTERNAL_TABLES = "select relname from pg_class where relname like 'stagecoach%feed'"
            + " union all select relname from gp_dist_random('pg_class') where relname like 'stagecoach%feed'";

    private final Database database = Servers.greenplum().newDatabase();
    private Installation installed;

    @BeforeEach
    void unpack(@TempDir Path folder) throws Exception {
        installed = new Installation(folder);
        database.execute("create table t (id int check (id > 0))");
    }

    @AfterEach
    void drop() {
        database.close();
    }

    private String load(String path) {
        return "stages: [{type: file-source, path: '%s', format: jsonl}, {type: greenplum-target, %s, table: t, load: gpfdist, listen: 127.0.0.1}]"
                .formatted(path, Installation.login(database));
    }

    @Test
    void addressInTheOptionsMayBeListenedOnUnlessALimitSaysOtherwise() throws Exception {
        installed.write("in.jsonl", "{\"id\":1}");
        installed.run(load("in.jsonl")).expect(0);
        installed.addToPolicy("""
                limit {
                  permission java.io.FilePermission "<<ALL FILES>>", "read";
                  permission java.net.SocketPermission "*", "connect";
                };""");
        assertThat(installed.run(load("in.jsonl")).expect(1).err()).contains("may not listen on a free port");
        assertThat(database.value("select count(*) from t")).isEqualTo("1");
    }

    @Test
    void pathIsInNoLogOrReport() throws Exception {
        installed.write("in.jsonl", "{\"id\":1}\n{\"id\":-1}");
        installed.write("p.yaml", load("in.jsonl"));
        String log = installed
                .command("run", "p.yaml", "--verbose", "--report", "report.json")
                .err();
        assertThat(log + installed.read("report.json"))
                .contains("violates check constraint")
                .doesNotContainPattern(":\\d+/[0-9a-f]{32}");
    }

    @Test
    void killInTheMiddleOfAStatementLeavesNoRowAndNoExternalTable() throws Exception {
        String sessions =
                "select query from pg_stat_activity where datname = current_database() and application_name = 'stagecoach'";
        Installation.Running running = installed.startRun(load("-"));
        try (OutputStream rows = running.process().getOutputStream()) {
            rows.write("{\"id\":1}\n".repeat(300_000).getBytes(StandardCharsets.UTF_8));
            rows.flush();
            running.await(() ->
                    !database.rows(sessions + " and query like 'INSERT%feed'").isEmpty()
                            && !"0".equals(database.value("select pg_relation_size('t')")));
            running.process().destroyForcibly().waitFor();
        }
        while (!database.rows(sessions).isEmpty()) {
            Thread.sleep(10);
        }
        assertThat(database.rows(EXTERNAL_TABLES)).isEmpty();
        assertThat(database.rows("select id from t")).isEmpty();
    }

    @Test
    void segmentsAreReadOnlyOnceThePolicyGrantsThem() throws Exception {
        assumeFalse(
                database.value("select version()").contains("Database 6"),
                "Greenplum 6 has no parallel retrieve cursors");
        database.execute("insert into t select generate_series(1, 100)");
        String read =
                "stages: [{type: greenplum-source, %s, table: t, splits: 2%s}, {type: file-target, path: '-', format: jsonl}]";
        String login = Installation.login(database);

        Installation.Result denied = installed.run(read.formatted(login, "")).expect(0);
        assertThat(denied.out()).hasLineCount(100);
        assertThat(denied.err()).contains("through the coordinator", "the policy does not grant it");
        assertThat(installed
                        .run(read.formatted(login, ", read: segments"))
                        .expect(1)
                        .err())
                .contains("java.net.SocketPermission");

        for (List<String> host : database.rows("select distinct hostname from gp_segment_configuration")) {
            installed.addToPolicy(
                    "grant { permission java.net.SocketPermission \"" + host.get(0) + "\", \"connect\"; };");
        }
        assertThat(installed.run(read.formatted(login, "")).expect(0).out()).hasLineCount(100);
        assertThat(installed.read("report.json")).contains("rows from segments");
    }
}
