package io.stagecoach.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.runtime.engine.Report;
import io.stagecoach.testservers.Servers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class DatabaseStepsTest {
    @Nested
    class Postgres extends StepSuite {
        @Override
        protected TestDatabase newDatabase() {
            TestDatabase database = TestDatabase.on(Servers.postgres());
            database.execute("CREATE EXTENSION citext");
            return database;
        }

        @Override
        protected String caseless() {
            return "citext";
        }

        @Test
        void valuesAreThoseThatASourceReadsAndARefusedKeyStandsAlone() {
            db.execute(
                    "CREATE TYPE mood AS ENUM ('glad', 'sad')",
                    "CREATE TABLE rich (m mood, a int[], t timestamptz, b bytea, j jsonb, u uuid, d date)",
                    "INSERT INTO rich VALUES ('sad', '{1,NULL}', 'infinity', 'ab', '{}', NULL, '0044-03-15 BC')");
            String stored = read(db.source("table", "rich")).get(0).toString();
            List<String> seen = new ArrayList<>();

            Report report = succeed(
                    given("m", "sad", "bored"),
                    lookup("rich", List.of("m"), List.of("a", "t", "b", "j", "u", "d")),
                    SeenRows.by(batch -> seen.add(batch.row(0).toString())),
                    with(SeenRows.by(batch -> {}), "id", "bad", "input", "look.errors"));

            assertThat(seen).containsExactly(stored);
            assertThat(report.stage("look").errors()).isEqualTo(1);
            assertThat(through(
                            db.source("table", "rich", "columns", List.of("a", "t", "b", "d")),
                            lookup("rich", List.of("a", "t", "b", "d"), List.of("m"))))
                    .singleElement()
                    .asString()
                    .endsWith("|sad");
        }

        @Test
        void aPaddedKeyFindsItsVarchar() {
            db.execute(
                    "CREATE TABLE padded (k char(5))",
                    "INSERT INTO padded VALUES ('ab')",
                    "CREATE TABLE plain (k varchar(5), v int)",
                    "INSERT INTO plain VALUES ('ab', 1)");

            assertThat(through(db.source("table", "padded"), lookup("plain", List.of("k"), List.of("v"))))
                    .containsExactly("ab   |1");
        }

        @Test
        void aLostConnectionIsAnOutage() {
            db.execute(
                    "CREATE TABLE steady (id int, v int)",
                    "INSERT INTO steady VALUES (1, 7)",
                    "CREATE TABLE copied (v int)");
            AtomicBoolean struck = new AtomicBoolean();
            Map<String, Object> source = GivenRows.of(number -> {
                if (number == 1 && !struck.getAndSet(true)) {
                    db.execute(
                            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()");
                }
                return counting(2, 1).apply(number);
            });

            succeed(
                    source,
                    lookup("steady", List.of("id"), List.of("v")),
                    sql("INSERT INTO copied VALUES (?)", "parameters", List.of("v")));

            assertThat(db.rows("SELECT v FROM copied")).containsExactly("null", "7");
        }
    }

    @Nested
    class MySql extends StepSuite {
        @Override
        protected TestDatabase newDatabase() {
            return TestDatabase.on(Servers.mysql());
        }

        @Override
        protected String caseless() {
            return "varchar(9) COLLATE utf8mb4_unicode_ci";
        }

        @Test
        void theColumnsOwnCharacterSetAndCollationCount() {
            db.execute(
                    "CREATE TABLE old (k varchar(3) CHARACTER SET latin1 COLLATE latin1_bin, v int)",
                    "INSERT INTO old VALUES ('é', 1), ('abc', 2)");

            assertThat(through(given("k", "é", "É", "茶", "abc  ", "abcd"), lookup("old", List.of("k"), List.of("v"))))
                    .containsExactly("é|1", "É|null", "abc  |2", "abcd|null", "bad-value");
        }

        @Test
        void keysOfTimesAndBytesFindTheirRow() {
            db.execute(
                    "CREATE TABLE odd (a timestamp(3), b varbinary(4), c bit(9), d float, e enum('x', 'y'), f bigint unsigned, g time, v int)",
                    "INSERT INTO odd VALUES ('2024-03-10 02:30:00.5', x'00ff', 257, 1.1, 'y', 18446744073709551615, '-30:00:00', 1)");

            assertThat(List.of("a", "b", "c", "d", "e", "f", "g"))
                    .allSatisfy(key -> assertThat(through(
                                    db.source("table", "odd"), lookup("odd", List.of(key), Map.of("found", "v"))))
                            .singleElement()
                            .asString()
                            .endsWith("|1|1"));
        }

        @Test
        void aDefinitionIsNotPromisedToRollBack() {
            assertThat(stagecoach
                            .check(pipeline(given("id", 1), sql("CREATE TABLE made (id int)")))
                            .notes())
                    .anyMatch(note -> note.contains("at least once"));
            assertThat(problem(given("id", 1), sql("TRUNCATE made", "when", "each-row")))
                    .contains("would commit by itself");
        }
    }

    @Nested
    class H2 extends StepSuite {
        @Override
        protected TestDatabase newDatabase() throws Exception {
            return H2ReadingTest.servedFrom(folder);
        }

        @Override
        protected String caseless() {
            return "varchar_ignorecase(9)";
        }
    }

    @Nested
    class Sqlite extends StepSuite {
        @Override
        protected TestDatabase newDatabase() throws IOException {
            return TestDatabase.embedded("jdbc:sqlite:" + folder.resolve("steps.db"), "sqlite-jdbc.jar");
        }

        @Override
        protected String caseless() {
            return "text COLLATE NOCASE";
        }
    }
}
