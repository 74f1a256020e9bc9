package io.stagecoach.assembly;

import static io.stagecoach.assembly.Installation.example;
import static io.stagecoach.assembly.Installation.login;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.testservers.Database;
import io.stagecoach.testservers.Servers;
import java.nio.file.Files;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An author's own JDBC source and target, unpacked with tar and granted what StreamSets users grant. */
class MyGreenplumIT extends InstalledTestBase {
    @BeforeEach
    void unpackAndGrant() throws Exception {
        installed.unpackExample("my-greenplum");
        installed.addToPolicy(Files.readString(example("my-greenplum/security.policy")));
    }

    private static Database newDatabase(String server) {
        return (server.equals("greenplum") ? Servers.greenplum() : Servers.postgres()).newDatabase();
    }

    @ParameterizedTest
    @CsvSource({"postgres, batch", "postgres, record", "greenplum, batch", "greenplum, record"})
    void eachRunAppliesTheNewChangesAndShowsThoseThatFail(String server, String mode) throws Exception {
        try (Database database = newDatabase(server)) {
            installed.environment.put("DB_PASSWORD", database.password());
            String[] run = {
                "run",
                example("my-greenplum/orders.yaml").toString(),
                "-p",
                "url=" + database.url(),
                "-p",
                "user=" + database.user(),
                "-p",
                "mode=" + mode
            };
            database.execute(
                    "create table order_changes (seq serial, op int, id int, amount text)",
                    "create table orders (id int primary key, seq int, amount numeric)",
                    "insert into order_changes (op, id, amount) values (1, 1, '10'), (1, 2, 'bbb'), (1, 3, '30'), (1, 1, '11')");

            Installation.Result first = installed.command(run).expect(0);
            database.execute("insert into order_changes (op, id, amount)"
                    + " values (3, 1, '12.50'), (2, 3, null), (1, 3, '33'), (3, 9, '90')");
            Installation.Result second = installed.command(run).expect(0);

            assertThat(first.err()).contains("changes: Running select");
            assertThat(first.out().lines())
                    .satisfiesExactly(
                            row -> assertThat(row).contains("\"amount\":\"bbb\"", "invalid input syntax"),
                            row -> assertThat(row).contains("\"amount\":\"11\"", "duplicate key"));
            assertThat(second.out().lines()).singleElement().asString().contains("\"id\":9", "no-such-row");
            assertThat(database.rows("select id, amount from orders order by id"))
                    .hasToString("[[1, 12.50], [3, 33]]");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgres", "greenplum"})
    void aQueryIsCopiedOnceWithItsValuesIntact(String server) throws Exception {
        try (Database database = newDatabase(server)) {
            database.execute("""
                    create table original as select n, n::int2 s, n / 7.0 d, n::float8 / 8 f, n % 2 = 0 b, 'é''' || n t,
                      decode(md5(n::text), 'hex') bytes, md5(n::text)::uuid u, date '2020-01-01' + n as day,
                      timestamp '2020-03-29 02:30' + n * interval '1.5 s' ts, now() tz, nullif(n % 3, 0) gap
                    from generate_series(1, 5000) n""", "create table copy (like original)");

            installed.run("""
                    batchSize: 700
                    stages:
                      - {type: my-greenplum-source, %1$s, query: select * from original}
                      - {type: my-greenplum-target, %1$s, table: copy}
                    """.formatted(login(database))).expect(0);

            assertThat(database.value("select count(*) from copy")).isEqualTo("5000");
            assertThat(database.rows("select * from original except select * from copy"))
                    .isEmpty();
        }
    }
}
