package io.stagecoach.assembly;

import static io.stagecoach.assembly.Installation.login;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.stagecoach.runtime.document.Json;
import io.stagecoach.testservers.Database;
import io.stagecoach.testservers.Servers;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real processes are killed and stopped. */
class InterruptionIT extends InstalledTestBase {
    private static final String ACTIVE =
            "select count(*) from pg_stat_activity where datname = current_database() and wait_event = 'PgSleep'";

    private final Database postgres = Servers.postgres().newDatabase();

    @AfterEach
    void dropDatabase() {
        postgres.close();
    }

    @Test
    void aRunOverTwoSplitsAndTwoTargetsIsKilledAgainAndAgainAndLosesOrRepeatsNothing() throws Exception {
        int rows = 40_000;
        for (int part = 0; part < 2; part++) {
            int first = part * rows / 2;
            installed.write(
                    "part" + part + ".csv",
                    IntStream.range(first, first + rows / 2)
                            .mapToObj(n -> n + "," + (n % 10 == 0 ? "bad" : n) + "\n")
                            .collect(Collectors.joining("", "id,value\n", "")));
        }
        // The trigger slows the load, so that it has many commits to be killed among.
        postgres.execute(
                "create table t (id int, value int)",
                """
                create function dawdle() returns trigger language plpgsql as $$
                begin if new.id % 100 = 1 then perform pg_sleep(0.01); end if; return new; end $$""",
                "create trigger dawdle before insert on t for each row execute function dawdle()");
        String yaml = """
                commitEvery: 10ms
                batchSize: 10
                parallelism: 2
                stages:
                  - {id: in, type: file-source, path: 'part*.csv'}
                  - {id: table, type: jdbc-target, %s, table: t}
                  - {id: rejects, type: file-target, input: table.errors, path: rejects.csv}
                """.formatted(login(postgres));

        for (int kill = 0; kill < 4; kill++) {
            long before = loaded();
            Installation.Running run = installed.startRun(yaml);
            run.await(() -> loaded() > before);
            Thread.sleep(kill * 7L);
            run.signal("KILL");
            run.finish().expect(137);
        }
        assertThat(installed.run(yaml).expect(0).err()).contains("resuming");

        assertThat(postgres.rows("select count(*), count(distinct id) from t where id = value and id % 10 > 0")
                        .get(0))
                .containsOnly("36000");
        assertThat(loaded()).isEqualTo(36_000);
        assertThat(installed
                        .read("rejects.csv")
                        .lines()
                        .skip(1)
                        .map(line -> Integer.valueOf(line.split(",", -1)[0]))
                        .sorted()
                        .toList())
                .isEqualTo(IntStream.range(0, rows / 10).mapToObj(n -> n * 10).toList());
        Json table = installed.report().object("stages").object("table");
        assertThat(List.of(table.number("read"), table.number("written"), table.number("errors")))
                .containsExactly(40_000L, 36_000L, 4_000L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            TERM | 143 | select 1 as id from pg_sleep(600) | select 1
            INT | 130 | select 1 as id from pg_sleep(600) | select 1
            TERM | 143 | select 1 as id | select pg_sleep(600)
            """)
    void aSignalCancelsTheServersStatementAndRollsBack(String signal, int status, String query, String after)
            throws Exception {
        assumeFalse(
                signal.equals("INT") && ignoresInterrupts(),
                "this build runs in the background, where SIGINT is ignored");
        postgres.execute("create table t (id int)", "insert into t values (7)");
        Installation.Running run = installed.startRun("""
                stages:
                  - {type: jdbc-source, %s, query: '%s'}
                  - {type: jdbc-target, %1$s, table: t, before: delete from t, after: '%s'}
                """.formatted(login(postgres), query, after));
        run.await(() -> postgres.value(ACTIVE).equals("1"));

        run.signal(signal);

        assertThat(run.finish().expect(status).err()).contains("Nothing was committed");
        assertThat(postgres.value(ACTIVE)).isEqualTo("0");
        assertThat(postgres.rows("select * from t")).containsExactly(List.of("7"));
        assertThat(installed.report().text("status")).isEqualTo("stopped");
    }

    @Test
    void aStopIsNotInDoubtWhenTheConnectionClosesBeforeTheServerAnswersTheCancel() throws Exception {
        postgres.execute("create table t (id int)", """
                create function stubborn() returns void language plpgsql as $$
                begin perform pg_sleep(600); exception when query_canceled then perform pg_sleep(2); end $$""");
        Installation.Running run = installed.startRun("""
                stages:
                  - {type: jdbc-source, %s, query: select 1 as id}
                  - {type: jdbc-target, %1$s, table: t, after: select stubborn()}
                """.formatted(login(postgres)));
        run.await(() -> postgres.value(ACTIVE).equals("1"));

        run.signal("TERM");

        assertThat(run.finish().expect(143).err()).contains("Nothing was committed");
        assertThat(installed.report().text("status")).isEqualTo("stopped");
        assertThat(loaded()).isZero();
    }

    /** A process inherits an ignored signal from whatever started it. */
    private static boolean ignoresInterrupts() throws Exception {
        return new ProcessBuilder("sh", "-c", "kill -INT $$; exit 0").start().waitFor() == 0;
    }

    private long loaded() {
        return Long.parseLong(postgres.value("select count(*) from t"));
    }
}
