package io.stagecoach.assembly;

import static io.stagecoach.assembly.Installation.login;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.testservers.Database;
import io.stagecoach.testservers.Servers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Rows reach a database from every kind of source. */
class MainJobIT extends InstalledTestBase {
    private static final String CHECKSUM = "select count(*), sum(hashtext(t::text)) from %s t";

    private final Database postgres = Servers.postgres().newDatabase();

    @AfterEach
    void dropDatabase() {
        postgres.close();
    }

    @ParameterizedTest
    @MethodSource(JDKS)
    void aDroppedInArchiveLoadsATable(String jdk) throws Exception {
        installed.environment.putAll(Map.of("JAVA_HOME", jdk, "DB_PASSWORD", postgres.password()));
        installed.installCounter();
        postgres.execute("create table numbers (n bigint)");
        String example =
                Path.of("../examples/counter/numbers.yaml").toAbsolutePath().toString();

        Installation.Result result = installed
                .command("run", example, "-p", "url=" + postgres.url(), "-p", "user=" + postgres.user())
                .expect(0);

        assertThat(postgres.rows("select count(distinct n), count(*), max(n) from numbers")
                        .get(0))
                .containsExactly("1000000", "1000000", "999999");
        assertThat(result.out()).isEmpty();
        assertThat(result.err())
                .containsPattern("numbers +1,000,000 +1,000,000 +0")
                .doesNotContain("WARNING");
    }

    @ParameterizedTest
    @MethodSource(JDKS)
    void twoMillionRowsAreCopiedUnchanged(String jdk) throws Exception {
        installed.environment.putAll(Map.of("JAVA_HOME", jdk, "JAVA_OPTS", "-Xmx256m"));
        postgres.execute("""
                create unlogged table orders as select n::bigint id, (n % 977 / 7.0)::numeric(12,2) amount,
                    timestamp '2020-01-01' + n * interval '1.000001 s' created, nullif(md5(n::text), md5('7')) note
                from generate_series(1, 2000000) n""", "create unlogged table copied (like orders)");

        installed.run("""
                stages:
                  - {id: from, type: jdbc-source, %s, table: orders}
                  - {id: to, type: greenplum-target, %<s, table: copied}
                """.formatted(login(postgres))).expect(0);

        assertThat(postgres.rows(CHECKSUM.formatted("copied"))).isEqualTo(postgres.rows(CHECKSUM.formatted("orders")));
        assertThat(installed.report().object("stages").object("to").number("written"))
                .isEqualTo(2_000_000);
    }

    @Test
    void aMySqlValueThatItsColumnCannotHoldIsAnErrorRow() throws Exception {
        try (Database mysql = Servers.mysql().newDatabase()) {
            mysql.execute(
                    "create table users (id varchar(36), name varchar(20))",
                    "insert into users values ('甲', '1'), ('b', 'bbb')");
            postgres.execute("create table users (id text, name integer)");
            String yaml = """
                    stages:
                      - {id: shop, type: jdbc-source, %s, table: users}
                      - {id: warehouse, type: jdbc-target, %s, table: users}
                    """.formatted(login(mysql), login(postgres));

            assertThat(installed.run(yaml).expect(1).err())
                    .contains("warehouse: column \"name\" (integer) can't hold \"bbb\"")
                    .contains("(row 2 of shop). Nothing was committed.", "`input: warehouse.errors`");
            assertThat(postgres.rows("select * from users")).isEmpty();

            installed
                    .run(yaml + "  - {id: rejects, type: file-target, input: warehouse.errors, path: rejects.jsonl}")
                    .expect(0);
            assertThat(postgres.rows("select * from users")).containsExactly(List.of("甲", "1"));
            assertThat(installed.read("rejects.jsonl"))
                    .hasLineCount(1)
                    .contains("\"name\":\"bbb\"", "\"error_field\":\"name\"");
        }
    }

    @Test
    void aFileLoadsIntoATableAndComesBackOnStandardOutput() throws Exception {
        installed.environment.put("LC_ALL", "C");
        installed.write("in.csv", "ID;Name;Day\r\n1;茶;31.01.2024\r\n2;;2024-02-01\r\n");
        postgres.execute("create table t (id int, name text, day date)");

        installed
                .run("stages: [{type: file-source, path: in.csv}, {type: jdbc-target, %s, table: t}]"
                        .formatted(login(postgres)))
                .expect(0);
        Installation.Result result =
                installed.run("""
                stages:
                  - {type: jdbc-source, %s, query: select * from t order by id}
                  - {type: file-target, path: '-', format: csv}
                """.formatted(login(postgres))).expect(0);

        assertThat(result.out().lines()).containsExactly("id,name,day", "1,茶,2024-01-31", "2,,2024-02-01");
    }

    @ParameterizedTest
    @MethodSource(JDKS)
    void driversThatAreDroppedInWorkUnderTheGuard(String jdk) throws Exception {
        installed.environment.put("JAVA_HOME", jdk);
        String h2 = "jdbc:h2:" + installed.work.resolve("h2");
        String sqlite = "jdbc:sqlite:" + installed.work.resolve("sqlite.db");
        for (String url : List.of(h2, sqlite)) {
            try (Connection connection = DriverManager.getConnection(url);
                    Statement statement = connection.createStatement()) {
                statement.execute("create table t (id integer, name varchar(10))");
                Path jar = Path.of(connection
                        .getClass()
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toURI());
                Files.copy(jar, installed.home.resolve("drivers").resolve(jar.getFileName()));
            }
        }
        installed.write("in.jsonl", "{\"id\": 1, \"name\": \"a\"}\n");
        postgres.execute("create table t (id int, name text)");
        String copy = "stages: [{type: %s}, {type: jdbc-target, %s, table: t}]";

        installed
                .run(copy.formatted("file-source, path: in.jsonl", "url: '" + h2 + "'"))
                .expect(0);
        installed
                .run(copy.formatted("jdbc-source, table: t, url: '" + h2 + "'", "url: '" + sqlite + "'"))
                .expect(0);
        installed
                .run(copy.formatted("jdbc-source, table: t, url: '" + sqlite + "'", login(postgres)))
                .expect(0);

        assertThat(postgres.rows("select * from t")).containsExactly(List.of("1", "a"));
    }
}
