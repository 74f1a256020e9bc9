package io.stagecoach.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Operation;
import io.stagecoach.testservers.Servers;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresDeliveryTest extends PostgresDeliverySuite {
    @Override
    protected TestDatabase newDatabase() {
        return TestDatabase.on(Servers.postgres());
    }

    @Test
    void severalWritersKeepEachKeysChangesInOrder() {
        db.execute("CREATE TABLE ordered (id int PRIMARY KEY, round int)");
        settings.put("commitEvery", "20ms");
        Map<String, Object> source = GivenRows.of(round -> round == 30
                ? null
                : GivenRows.batch(
                                "id,round",
                                IntStream.range(0, 100)
                                        .mapToObj(n -> n % 2 == 0 ? n / 2 : round)
                                        .toArray())
                        .withOperations(Collections.nCopies(50, round % 3 == 1 ? Operation.DELETE : Operation.UPSERT)));
        succeed(source, db.target("ordered", "writers", 3));
        assertThat(db.rows("SELECT count(*), min(round) FROM ordered")).containsExactly("50|29");
    }

    /** The sequence counts the tries, since it is not rolled back. */
    private void failAtRow(String table, int id, int times, String failure) {
        db.execute(
                "CREATE TABLE " + table + " (id int)",
                "CREATE SEQUENCE " + table + "_tries",
                "CREATE FUNCTION " + table + "() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN IF NEW.id = " + id
                        + " THEN IF nextval('" + table + "_tries') <= " + times + " THEN " + failure
                        + "; END IF; END IF; RETURN NEW; END $$",
                "CREATE TRIGGER failing BEFORE INSERT ON " + table + " FOR EACH ROW EXECUTE PROCEDURE " + table + "()");
    }

    @ParameterizedTest
    @ValueSource(strings = {"batch", "record"})
    void fullDiskIsWaitedOutAndMakesNoErrorRows(String mode) {
        failAtRow("full_" + mode, 50, 2, "RAISE disk_full");
        Tolerated result = tolerate(
                given("id", IntStream.range(0, 100).boxed().toArray()), db.target("full_" + mode, "mode", mode));
        assertThat(result.errors()).isEmpty();
        assertThat(tally("full_" + mode)).isEqualTo("100|100");
    }

    @Test
    void rowsThatWereQueuedWhenTheConnectionDroppedAreSentAgain() {
        db.execute("CREATE TABLE queued (id int)");
        AtomicBoolean dropped = new AtomicBoolean();
        String writer = " FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'stagecoach'"
                + " AND xact_start IS NOT NULL";
        Map<String, Object> source = GivenRows.of(number -> {
            if (number == 1 && !dropped.getAndSet(true)) {
                db.await("SELECT count(*)" + writer, "1");
                db.execute("SELECT pg_terminate_backend(pid)" + writer);
            }
            return number == 0 ? GivenRows.batch("id", 1, 2, 3) : null;
        });
        succeed(source, db.target("queued", "mode", "record"));
        assertThat(tally("queued")).isEqualTo("3|3");
    }

    @Test
    void writeThatFailedForGoodIsNotSentAgainOnClose() {
        failAtRow("doomed", 2, 1, "PERFORM no_such_function()");
        assertThat(fail(given("id", 1, 2, 3), db.target("doomed"))).contains("no_such_function");
        assertThat(db.rows("SELECT last_value FROM doomed_tries")).containsExactly("1");
        assertThat(tally("doomed")).isEqualTo("0|0");
    }

    @Test
    void rowsInAPartitionOrBehindRowSecurityCountAsRows() {
        db.execute(
                "CREATE TABLE parted (id int) PARTITION BY RANGE (id)",
                "CREATE TABLE parted_all PARTITION OF parted DEFAULT",
                "CREATE TABLE veiled (id int)",
                "ALTER TABLE veiled ENABLE ROW LEVEL SECURITY",
                "CREATE POLICY adding ON veiled FOR INSERT WITH CHECK (true)");
        Map.of("parted", "INSERT ON parted", "veiled", "SELECT, INSERT ON veiled")
                .forEach((table, right) -> asRole(List.of(right), table, target -> {
                    settings.put("name", table);
                    succeed(ids(2), target);
                    settings.put("name", table + "-again");
                    assertThat(run(ids(2), target).code()).isEqualTo("target-not-empty");
                }));
    }
}
