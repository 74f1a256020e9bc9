package io.stagecoach.assembly;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.stagecoach.testservers.Database;
import io.stagecoach.testservers.FlinkCluster;
import io.stagecoach.testservers.Servers;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs on a job manager and two task managers, each a process of its own. */
@Timeout(600)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FlinkIT {
    private static final String TOKEN = "s3cret-t0ken-4711";

    private static Installation installed;
    private static FlinkCluster cluster;
    private Database database;

    @BeforeAll
    static void startCluster(@TempDir Path folder) throws Exception {
        installed = new Installation(folder.resolve("my data"));
        cluster = new FlinkCluster(
                installed.home,
                folder.resolve("flink"),
                List.of(Path.of("../runtime/target/classes/META-INF/slf4j-1")),
                List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
        cluster.addTaskManager(true);
        cluster.addTaskManager(true);
        installed.environment.put("TOKEN", TOKEN);
        installed.install(
                "trickle",
                installed.compile("Trickle", Files.readString(Path.of("src/test/resources/flink/Trickle.txt"))));
        installed.addToPolicy("grant { permission java.io.FilePermission \"%s\", \"read\"; };".formatted(gate()));
    }

    @AfterAll
    static void stopCluster() {
        cluster.close();
    }

    @BeforeEach
    void makeDatabase() throws Exception {
        database = Servers.postgres().newDatabase();
        Files.deleteIfExists(gate());
    }

    @AfterEach
    void tidy() {
        installed.environment.put("JAVA_HOME", System.getProperty("java.home"));
        database.close();
    }

    @Test
    @Order(1)
    void keyedStagesAreDividedAndGiveWhatALocalRunGives() throws Exception {
        database.execute(
                "create table fresh (id int primary key, price numeric(8,1), code char(4), v int)",
                "create table old (id bigint primary key, price numeric(8,2), code varchar(4), v int)",
                "insert into fresh select n, n % 500, 'c' || n % 70, n % 7 from generate_series(1, 6000) n",
                "insert into old select n, n % 600, 'c' || n % 70, n % 5 from generate_series(1001, 7000) n");
        String pipeline = """
                batchSize: 500
                connections: {db: {%s}}
                stages:
                  - {id: fresh, type: jdbc-source, connection: db, table: fresh, splits: 4}
                  - {id: old, type: jdbc-source, connection: db, table: old, splits: 2}
                  - {id: join, type: join, input: fresh, with: old, keys: [price, code], kind: full}
                  - {id: join-out, type: jdbc-target, connection: db, table: WHERE.joined, create: true, operation: insert}
                  - {id: diff, type: diff, input: fresh, with: old, keys: [id], fields: [v]}
                  - {id: diff-out, type: jdbc-target, connection: db, table: WHERE.compared}
                  - {id: group, type: group, input: fresh, keys: [code], aggregates: {n: count(id), total: sum(price)}}
                  - {id: group-out, type: jdbc-target, connection: db, table: WHERE.grouped, create: true}
                  - {id: sums, type: group, input: fresh, keys: [v], aggregates: {total: sum(code)}}
                  - {id: sums-out, type: jdbc-target, connection: db, table: WHERE.sums, create: true}
                  - {id: unsummed, type: jdbc-target, input: sums.errors, connection: db, table: WHERE.unsummed}
                  - {id: distinct, type: distinct, input: fresh, keys: [price]}
                  - {id: prices, type: select, keep: [price]}
                  - {id: distinct-out, type: jdbc-target, connection: db, table: WHERE.prices, create: true}
                  - {id: sort, type: sort, input: fresh, keys: [price desc, id]}
                  - {id: sort-out, type: jdbc-target, connection: db, table: WHERE.sorted}
                  - {id: copy-out, type: jdbc-target, input: fresh, connection: db, table: WHERE.copied, create: true}
                  - {id: seen, type: jdbc-source, connection: db, query: 'select id, txid_current_snapshot()::text s from old', splitBy: id, splits: 4}
                  - {id: seen-out, type: jdbc-target, connection: db, table: WHERE.seen, create: true}
                """.formatted(Installation.login(database));
        for (String schema : List.of("here", "there")) {
            database.execute(
                    "create schema " + schema,
                    "create table %s.unsummed (like fresh)".formatted(schema),
                    "create table %s.sorted (like fresh, place serial)".formatted(schema),
                    "create table %s.compared (like fresh, flag text, place serial)".formatted(schema));
        }

        installed.run(pipeline.replace("WHERE", "here")).expect(0);
        JsonNode local = report().get("stages");
        Installation.Running run = start(pipeline.replace("WHERE", "there"));
        while (!run.process().waitFor(20, TimeUnit.MILLISECONDS)) {
            database.execute("select txid_current()");
        }
        run.finish().expect(0);

        assertThat(report().get("stages")).isEqualTo(local);
        for (String rows : List.of(
                "* from %s.joined",
                "id, v, flag from %s.compared",
                "* from %s.grouped",
                "* from %s.unsummed",
                "* from %s.prices",
                "* from %s.sorted",
                "* from %s.copied")) {
            String query = "select t::text from (select " + rows + ") t order by 1";
            assertThat(database.rows(query.formatted("there")))
                    .isNotEmpty()
                    .isEqualTo(database.rows(query.formatted("here")));
        }
        assertThat(database.value("select min(place) filter (where flag = 'new') from there.compared"))
                .isEqualTo("6001");
        assertThat(database.value("select count(distinct s) from there.seen"))
                .as("snapshots")
                .isEqualTo("1");
        JsonNode job = page("/jobs/" + latestJob());
        assertThat(job.get("state").asText()).isEqualTo("FINISHED");
        assertThat(job.get("vertices"))
                .filteredOn(vertex -> vertex.get("parallelism").asInt() == 2)
                .extracting(vertex -> vertex.get("name").asText())
                .containsExactlyInAnyOrder("fresh, old, seen", "join", "diff", "group", "sums", "distinct", "sort");
    }

    @Test
    @Order(1)
    void anEmptyInputAndAMisspeltFieldAreJudgedOverAllTasks() throws Exception {
        database.execute("create table old as select generate_series(1, 20) id");
        String pipeline = """
                stages:
                  - {id: old, type: jdbc-source, %1$s, table: old}
                  - {type: jdbc-source, %1$s, query: 'select id from old where id <= %2$d'}
                  - {type: diff, with: old, keys: [id]}
                  - {type: java, script: 'out.add(row);'}
                  - {type: filter, where: %3$s <> 'identical'}
                  - {id: out, type: discard}
                """;
        String login = Installation.login(database);
        assertThat(start(pipeline.formatted(login, 0, "flag"))
                        .finish()
                        .expect(1)
                        .err())
                .contains("the input has no rows");
        assertThat(start(pipeline.formatted(login, 1, "flog"))
                        .finish()
                        .expect(1)
                        .err())
                .contains("no row had the field \"flog\"", "Did you mean \"flag\"?");
        assertThat(report().at("/stages/diff/written").asInt()).isEqualTo(20);
    }

    @Test
    @Order(2)
    void aFollowedRunCommitsChangesInOrderUntilASignalStopsIt(@TempDir Path temporary) throws Exception {
        String options = installed.environment.get("JAVA_OPTS");
        installed.environment.put("JAVA_OPTS", options + " -Djava.io.tmpdir=" + temporary);
        database.execute(
                "create table changes (seq serial primary key, id int, v int)",
                "create table latest (id int primary key, seq int, v int)",
                "insert into changes (id, v) select n % 10, n from generate_series(1, 1000) n");
        Installation.Running run = start("""
                batchSize: 50
                stages:
                  - {type: jdbc-source, %1$s, table: changes, incremental: [seq]}
                  - {type: jdbc-target, %1$s, table: latest, operation: upsert, writers: 3}
                """.formatted(Installation.login(database)), "--follow");
        installed.environment.put("JAVA_OPTS", options);
        run.await(() -> "9955".equals(database.value("select sum(v) from latest")));
        // What is there while the job runs would stay if the command were killed.
        assertThat(temporary).isDirectoryNotContaining("glob:**/stagecoach-job-*");
        database.execute("insert into changes (id, v) select id, 1 from latest");
        run.await(() -> "10".equals(database.value("select sum(v) from latest")));
        run.signal("TERM");

        run.finish().expect(143);
        assertThat(report().get("status").asText()).isEqualTo("stopped");
        assertThat(report().at("/stages/jdbc-source/read").asInt()).isEqualTo(1010);
        cluster.awaitIdle();
    }

    @Test
    @Order(3)
    void aLibraryIsUnderThePolicyAndItsSecretsShowNowhere() throws Exception {
        Path forbidden = installed.write("forbidden.txt", "");

        Installation.Result result =
                start(trickle("", "read: '" + forbidden + "'")).finish().expect(1);

        assertThat(result.err())
                .contains("printed ****", "logged ****", "may not read " + forbidden, "Nothing was committed")
                .doesNotContain(TOKEN);
        assertNoSecretsShow();
    }

    @ParameterizedTest
    @CsvSource({"commitEvery: 200ms, true", "'', false"})
    @Order(4)
    void killingATaskManagerLosesAndRepeatsNothing(String setting, boolean holdsWriter) throws Exception {
        Installation.Running run = start(trickle(setting, ""));
        String underWay = setting.isEmpty()
                ? "select count(*) > 0 from pg_locks where relation = 'numbers'::regclass and mode = 'RowExclusiveLock'"
                : "select count(*) > 0 from rejects";
        run.await(() -> "t".equals(database.value(underWay)));
        String job = "/jobs/" + latestJob();
        String writer = page(job + "/vertices/" + page(job).at("/vertices/1/id").asText())
                .at("/subtasks/0/taskmanager-id")
                .asText();
        cluster.kill(cluster.processes().keySet().stream()
                .filter(id -> id.startsWith("taskmanager") && id.equals(writer) == holdsWriter)
                .findFirst()
                .orElseThrow());
        Files.createFile(gate());

        assertThat(run.finish().expect(0).err()).contains("trying again").doesNotContain("--restart");
        assertThat(database.rows("select count(*), count(distinct n), sum(n) from numbers"))
                .hasToString("[[39600, 39600, 792000000]]");
        assertThat(database.rows("select count(*), count(distinct n) from rejects"))
                .hasToString("[[400, 400]]");
        assertThat(report().at("/stages/trickle/read").asInt()).isEqualTo(40_000);
        assertThat(report().at("/stages/numbers/errors").asInt()).isEqualTo(400);
        assertThat(report().get("errorRows")).hasSize(100);
        assertNoSecretsShow();
        if (holdsWriter) {
            cluster.addTaskManager(true);
        }
    }

    @Test
    @Order(5)
    void aTaskManagerWithoutTheGuardRefusesAThirdPartyLibrary() throws Exception {
        cluster.addTaskManager(false);

        assertThat(start(trickle("", "")).finish().expect(1).err())
                .contains("refuses the library \"trickle\"", "-javaagent:");
        assertThat(report().get("code").asText()).isEqualTo("guard-missing");
    }

    @Test
    @Order(6)
    void bundledStagesNeedNoGuardAndTheErrorLimitSpansTheTaskManagers() throws Exception {
        database.execute(
                "create table texts as select n id, case when n in (1, 2, 999, 1000) then 'x' else '1' end n from generate_series(1, 1000) n",
                "create table numbers (id int, n int)",
                "create table rejects (id int, n text)");

        Installation.Result result =
                start("""
                errorLimit: {rows: 3}
                stages:
                  - {type: jdbc-source, %1$s, table: texts, splitBy: id, splits: 2}
                  - {type: select, cast: {n: integer}}
                  - {id: numbers, type: jdbc-target, %1$s, table: numbers}
                  - {id: rejects, type: jdbc-target, input: select.errors, %1$s, table: rejects}
                """.formatted(Installation.login(database))).finish().expect(1);

        assertThat(result.err()).contains("4 rows were rejected", "Nothing was committed");
        assertThat(report().get("errorRows")).hasSize(4);
        assertThat(database.value("select count(*) from numbers")).isEqualTo("0");
    }

    @Test
    @Order(0)
    void checkNamesTheStagesThatCantBeDistributed() throws Exception {
        installed.write("in.csv", "id\n1\n");
        installed.write(
                "p.yaml",
                "{stages: [{id: in, type: file-source, path: in.csv}, {id: out, type: file-target, path: '-', format: csv}]}");
        String[] named = {
            "in: it can't be distributed, because `path` names a local file",
            "out: it can't be distributed, because `path` names a standard stream"
        };

        assertThat(installed
                        .command("check", "p.yaml", "--engine", "flink")
                        .expect(0)
                        .out())
                .contains(named);
        cluster.awaitIdle();
        assertThat(installed
                        .command("check", "p.yaml", "--engine", "flink", "--cluster", cluster.address())
                        .expect(2)
                        .err())
                .contains(named);
    }

    @ParameterizedTest
    @MethodSource(InstalledTestBase.JDKS)
    @Order(0)
    void theEmbeddedClusterReadsAndWritesLocalFiles(String jdk) throws Exception {
        installed.write("a.csv", "id\n3\n1\n");
        installed.write("b.csv", "id\n4\n2\n");
        installed.write("p.yaml", """
                parallelism: 2
                stages:
                  - {type: file-source, path: '[ab].csv'}
                  - {type: sort, keys: [id]}
                  - {type: file-target, path: '-', format: csv}
                """);

        installed.environment.put("JAVA_HOME", jdk);

        Installation.Result result =
                installed.command("run", "p.yaml", "--engine", "flink").expect(0);

        assertThat(result.out().lines()).containsExactly("id", "1", "2", "3", "4");
        assertThat(result.err()).doesNotContain("WARNING");
    }

    private String trickle(String setting, String option) {
        database.execute("create table numbers (n bigint)", "create table rejects (n text)");
        return """
                %s
                stages:
                  - {type: trickle, gate: '%s', token: '${env:TOKEN}', %s}
                  - {id: numbers, type: jdbc-target, %4$s, table: numbers}
                  - {id: rejects, type: jdbc-target, input: numbers.errors, %4$s, table: rejects}
                """.formatted(setting, gate(), option, Installation.login(database));
    }

    private static Path gate() {
        return installed.work.resolve("gate");
    }

    private static Installation.Running start(String pipeline, String... options) throws Exception {
        cluster.awaitIdle();
        installed.write("p.yaml", pipeline);
        return installed.start(Stream.concat(
                        Stream.of(
                                "run",
                                "p.yaml",
                                "--report",
                                "report.json",
                                "--engine",
                                "flink",
                                "--cluster",
                                cluster.address()),
                        Stream.of(options))
                .toArray(String[]::new));
    }

    /** Searches the pages of every job, and the logs. */
    private void assertNoSecretsShow() throws Exception {
        List<String> pages =
                new ArrayList<>(List.of("/jobs/overview", "/jobmanager/config", "/jobmanager/log", "/taskmanagers"));
        for (JsonNode job : page("/jobs").get("jobs")) {
            Stream.of("", "/config", "/plan", "/exceptions", "/accumulators", "/execution-result", "/jobmanager/config")
                    .forEach(part -> pages.add("/jobs/" + job.get("id").asText() + part));
        }
        for (String path : pages) {
            assertThat(cluster.page(path)).as(path).doesNotContain(TOKEN, database.password());
        }
        StringBuilder logs = new StringBuilder();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(installed.work.resolveSibling("flink"), "*.log")) {
            for (Path file : files) {
                logs.append(new String(Files.readAllBytes(file), UTF_8));
            }
        }
        assertThat(logs.toString()).contains("trickle (1/2)").doesNotContain(TOKEN, database.password(), "printed ");
    }

    private static String latestJob() throws Exception {
        return StreamSupport.stream(page("/jobs/overview").get("jobs").spliterator(), false)
                .max(Comparator.comparingLong(job -> job.get("start-time").asLong()))
                .orElseThrow()
                .get("jid")
                .asText();
    }

    private static JsonNode page(String path) throws Exception {
        return new ObjectMapper().readTree(cluster.page(path));
    }

    private static JsonNode report() throws IOException {
        return new ObjectMapper().readTree(installed.read("report.json"));
    }
}
