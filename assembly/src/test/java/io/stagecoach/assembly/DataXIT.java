package io.stagecoach.assembly;

import static io.stagecoach.assembly.Installation.example;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.stagecoach.testservers.Database;
import io.stagecoach.testservers.Server;
import io.stagecoach.testservers.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** DataX jobs through the distribution: its launcher, custom transformers, drivers and rights. */
class DataXIT extends InstalledTestBase {
    private static final String ROWS = """
            {"name": "streamreader", "parameter": {"sliceRecordCount": 1, "column": [{"value": 1, "type": "long"}, {"value": "new"}]}}""";
    private static final String PRINT = "{\"name\": \"streamwriter\"}";

    static String login(String user, String password) {
        // DataX wants a password even where the server does not.
        return "\"username\": \"%s\", \"password\": \"%s\"".formatted(user, password.isEmpty() ? "none" : password);
    }

    private static String writer(String name, String login, String url, String more) {
        return """
                {"name": "%s", "parameter": {%s, "column": ["id", "v"], "connection": [{"table": ["t"], "jdbcUrl": "%s"}] %s}}""".formatted(name, login, url, more);
    }

    private Installation.Result run(String reader, String transformers, String writer) throws Exception {
        installed.write("job.json", """
                {"job": {"content": [{"reader": %s, "transformer": [%s], "writer": %s}]}}""".formatted(reader, transformers, writer));
        return installed.command("run", "job.json", "--report", "report.json");
    }

    private Installation.Result launch(String... arguments) throws Exception {
        return installed
                .launch(Stream.concat(
                                Stream.of(installed.home.resolve("bin/datax.py").toString()), Stream.of(arguments))
                        .toList())
                .finish();
    }

    private void requirePython() throws Exception {
        assumeTrue(
                installed
                                .launch(List.of("sh", "-c", "command -v python3"))
                                .finish()
                                .status()
                        == 0,
                "there is no python3");
    }

    @Test
    void theExamplesTransformerAddsOne() throws Exception {
        requirePython();
        try (Database database = Servers.mysql().newDatabase()) {
            database.execute(
                    Files.readString(example("datax-transformer/tables.sql")).split(";\n"));
            database.execute("insert into tt2 values (9, 'old')");
            String job = example("datax-transformer/job.json").toString();
            String variables = "-Durl=%s -Duser=%s -Dpassword='%s'"
                    .formatted(database.url(), database.user(), database.password());
            assertThat(launch("-p", variables, job).expect(1).err()).contains("there is no stage \"datax-dx_add_one\"");

            installed
                    .command(
                            "libs",
                            "install",
                            example("datax-transformer/target/add-one.tar.gz").toString())
                    .expect(0);
            installed.command("check", job, "-p", variables).expect(0);
            assertThat(database.value("select name from tt2")).isEqualTo("old");
            assertThat(launch(
                                    "--jvm=-Xmx300m",
                                    "--jobid",
                                    "7",
                                    "-m",
                                    "standalone",
                                    "--loglevel",
                                    "info",
                                    "-p",
                                    variables,
                                    job)
                            .expect(0)
                            .out())
                    .containsPattern("读出记录总数 +: +3\n读写失败总数 +: +0\n")
                    .containsPattern("Transformer成功记录总数 +: +3");
            assertThat(database.rows("select * from tt2 order by id")).hasToString("[[2, 张三], [3, 李四], [4, null]]");
            assertThat(installed.work.resolve("state/datax")).isEmptyDirectory();
        }
    }

    @Test
    void aPlainJarGetsItsArgumentsAndRunsUnderThePolicy() throws Exception {
        Path api;
        try (Stream<Path> files = Files.walk(installed.home.resolve("sdk/io/stagecoach/datax-api"))) {
            api = files.filter(file -> file.toString().matches(".*\\d\\.jar"))
                    .findFirst()
                    .orElseThrow();
        }
        installed.install("peek", installed.compile("Peek", """
                import com.alibaba.datax.common.element.Record;
                import com.alibaba.datax.common.element.StringColumn;
                public class Peek extends com.alibaba.datax.transformer.ComplexTransformer {
                    public Peek() { setTransformerName("peek_at"); }
                    public Record evaluate(Record record, java.util.Map<String, Object> context, Object... paras) {
                        try {
                            String text = java.nio.file.Files.readString(java.nio.file.Path.of((String) paras[1]));
                            record.setColumn((Integer) paras[0], new StringColumn(text.repeat((Integer) context.get("times"))));
                            return record;
                        } catch (Exception e) {
                            throw new IllegalStateException(e);
                        }
                    }
                }""", api));
        Files.move(installed.home.resolve("user-libs/peek/lib/peek.jar"), installed.home.resolve("user-libs/peek.jar"));
        Files.delete(installed.home.resolve("user-libs/peek/lib"));
        Files.delete(installed.home.resolve("user-libs/peek"));
        Path note = installed.write("note.txt", "ab");
        String peek = """
                {"name": "peek_at", "parameter": {"columnIndex": 1, "paras": ["%s"], "context": {"times": 2}}}""".formatted(note);
        assertThat(run(ROWS, peek, PRINT).expect(1).err()).contains("peek.jar", "java.io.FilePermission");

        installed.addToPolicy("""
                grant codebase "file://${stagecoach.home}/user-libs/peek.jar" { permission java.io.FilePermission "%s", "read"; };
                """.formatted(note));
        assertThat(run(ROWS, peek, PRINT).expect(0).out()).isEqualTo("1\tabab\n");
    }

    @Test
    void dirtyRowsAreKeptInTheFileThatTheSummaryNames() throws Exception {
        String tooShort = "{\"name\": \"dx_substr\", \"parameter\": {\"columnIndex\": 1, \"paras\": [9, 1]}}";
        assertThat(dirtyRows(run(ROWS, tooShort, PRINT).expect(0)))
                .contains("\"column_2\":\"new\"", "ends before place 9");

        installed.write(
                "job.json",
                installed
                        .read("job.json")
                        .replace("Count\": 1,", "Count\": 300,")
                        .replace("{\"content\"", "{\"setting\": {\"errorLimit\": {\"record\": 250}}, \"content\""));
        Installation.Result failed = installed.command("run", "job.json").expect(1);
        assertThat(failed.err()).doesNotContain("读出记录总数");
        assertThat(dirtyRows(failed).lines())
                .hasSizeGreaterThan(250)
                .allMatch(line -> line.contains("\"column_2\":\"new\"") && line.contains("ends before place 9"));
    }

    @Test
    void groovyCanImportCommonsLangAsInDataX() throws Exception {
        String groovy = """
                {"name": "dx_groovy", "parameter": {"extraPackage": ["import org.apache.commons.lang3.StringUtils;"], "code":
                "record.setColumn(1, new StringColumn(org.apache.commons.lang.StringUtils.reverse(StringUtils.capitalize(record.getColumn(1).asString())))); return record"}}""";

        assertThat(run(ROWS, groovy, PRINT).expect(0).out()).isEqualTo("1\tweN\n");
    }

    private static String dirtyRows(Installation.Result result) throws IOException {
        return Files.readString(Path.of(result.err().replaceFirst("(?s).*irty rows: ([^\n]*).*", "$1")));
    }

    @Test
    void anUnsupportedParameterIsNamedAndReported() throws Exception {
        assertThat(run(ROWS, "", "{\"name\": \"streamwriter\", \"parameter\": {\"prnt\": true}}")
                        .expect(2)
                        .err())
                .containsPattern("job.json:1:\\d+: \"prnt\" of streamwriter is not supported. Did you mean \"print\"");
        assertThat(installed.report().text("status")).isEqualTo("invalid");
    }

    @Test
    void rdbmsPluginsUseADriverFromTheInstallation() throws Exception {
        Files.copy(Path.of("target/test-libraries/h2-2.5.252.jar"), installed.home.resolve("drivers/h2.jar"));
        String url = "jdbc:h2:" + installed.work.resolve("db");
        try (Connection connection = DriverManager.getConnection(url, "sa", "h2-password");
                Statement statement = connection.createStatement()) {
            statement.execute(
                    "create table t (id int, v varchar(30)); create table s (n int, at timestamp); insert into s values (1, '2024-05-06 07:08:09'), (2, null)");
        }
        String login = login("sa", "h2-password");
        String reader = """
                {"name": "rdbmsreader", "parameter": {%s, "column": %s, "connection": [{"table": ["%s"], "jdbcUrl": ["%s;IFEXISTS=TRUE", "%s"]}]}}""";
        run(
                        reader.formatted(login, "[\"n * 10\", \"at\"]", "s", url + "-missing", url),
                        "",
                        writer("rdbmswriter", login, url, ", \"postSql\": [\"update t set id = id + 1\"]"))
                .expect(0);
        assertThat(run(reader.formatted(login, "[\"*\"]", "t", url, url), "", PRINT)
                        .expect(0)
                        .out())
                .isEqualTo("11\t2024-05-06 07:08:09\n21\tnull\n");
    }

    @ParameterizedTest
    @CsvSource({
        "insert, INSERT, old",
        "insert ignore, INSERT, old",
        "replace, 'INSERT, DELETE', new",
        "update, 'INSERT, UPDATE', new"
    })
    void eachWriteModeNeedsOnlyTheRightsThatDataXNeeded(String mode, String rights, String expected) throws Exception {
        try (Database database = Servers.mysql().newDatabase()) {
            String user = "'dx_" + database.name().substring(database.name().length() - 8) + "'";
            // DataX reads the table's columns with a SELECT.
            database.execute(
                    "create table t (id int primary key, v varchar(9))",
                    "insert into t values (1, 'old')",
                    "create user " + user + " identified by 'role-password'",
                    "grant SELECT, " + rights + " on t to " + user);
            try {
                installed.write("in.csv", "1,new\n2,more\n");
                String reader =
                        "{\"name\": \"txtfilereader\", \"parameter\": {\"path\": \"in.csv\", \"column\": [\"*\"]}}";
                run(
                                reader,
                                "",
                                writer(
                                        "mysqlwriter",
                                        login(user.replace("'", ""), "role-password"),
                                        database.url(),
                                        ", \"writeMode\": \"" + mode + "\""))
                        .expect(0);
                assertThat(database.rows("select v from t order by id")).hasToString("[[" + expected + "], [more]]");
            } finally {
                database.execute("drop user " + user);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgresqlwriter", "gpdbwriter", "greenplumwriter"})
    void aRoleWithoutTemporaryTablesLoadsAroundDirtyRows(String name) throws Exception {
        Server server = name.startsWith("g") ? Servers.greenplum() : Servers.postgres();
        String role = "dx_" + UUID.randomUUID().toString().substring(0, 8);
        server.administer("create role " + role + " login password 'role-password'");
        try (Database database = server.newDatabase()) {
            database.execute(
                    "revoke temporary, create on database " + database.name() + " from public",
                    "revoke create on schema public from public",
                    "create table t (id int primary key, v text check (v <> 'bad'))",
                    "grant select, insert on t to " + role);
            installed.write("in.csv", "1,a\n1,again\n2,bad\nx,c\n3,d\n");
            String reader = "{\"name\": \"txtfilereader\", \"parameter\": {\"path\": \"in.csv\", \"column\": [\"*\"]}}";
            String more = name.startsWith("g") ? ", \"segment_reject_limit\": 0, \"num_copy_writer\": 2" : "";
            assertThat(run(reader, "", writer(name, login(role, "role-password"), database.url(), more))
                            .expect(0)
                            .err())
                    .containsPattern("读写失败总数 +: +3");
            assertThat(database.rows("select * from t order by id")).hasToString("[[1, a], [3, d]]");
        } finally {
            server.administer("drop role " + role);
        }
    }
}
