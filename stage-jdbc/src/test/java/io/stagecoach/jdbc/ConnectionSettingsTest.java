package io.stagecoach.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.stagecoach.api.Row;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.testservers.Servers;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What users bring in URLs, and administrators set on servers, changes no result. */
class ConnectionSettingsTest {
    abstract static class Settings extends OnDatabase {
        private int tables;

        String urlWith(String options) {
            return db.url() + (db.url().contains("?") ? "&" : "?") + options;
        }

        abstract String instant();

        /** Makes a copy by splits and by a query, changes it with a bad row among the changes, and polls it. */
        void exercise(String url) {
            String from = "original_" + ++tables;
            String to = "copied_" + tables;
            db.execute(
                    "CREATE TABLE " + from + " (id int PRIMARY KEY, s char(3), f double precision, t " + instant()
                            + ")",
                    "INSERT INTO " + from + " VALUES (1, 'é', 0.1, '2023-03-12 02:30:00'), (2, '数', 1e-300, NULL)");
            settings.put("parallelism", 2);
            succeed(db.source("url", url, "table", from, "splits", 2), db.target(to, "url", url, "create", true));
            assertThat(db.rows("SELECT * FROM " + to + " ORDER BY id"))
                    .isEqualTo(db.rows("SELECT * FROM " + from + " ORDER BY id"));
            parameters.put("s", "é");
            assertThat(read(db.source("url", url, "query", "SELECT * FROM " + to + " WHERE s = '${param:s}'")))
                    .map(Row::toMap)
                    .containsExactly(read(db.source("table", from, "where", "id = 1"))
                            .get(0)
                            .toMap());
            db.execute("ALTER TABLE " + to + " ADD CHECK (f < 5)");
            Tolerated run = tolerate(given("id,f", 1, 4, 2, 9, 3, 1), db.target(to, "url", url, "operation", "upsert"));
            assertThat(run.errors("id")).containsExactly("2");
            assertThat(read(db.source("url", url, "table", to, "incremental", "id"), "id"))
                    .containsExactlyInAnyOrder("1", "2", "3");
        }
    }

    @Nested
    class Postgres extends Settings {
        @Override
        protected TestDatabase newDatabase() {
            return TestDatabase.on(Servers.postgres());
        }

        @Override
        String instant() {
            return "timestamptz";
        }

        @ParameterizedTest
        @ValueSource(
                strings = {
                    "preferQueryMode=simple",
                    "autosave=always&cleanupSavepoints=true",
                    "stringtype=unspecified&reWriteBatchedInserts=true&defaultRowFetchSize=1&currentSchema=public",
                    "prepareThreshold=-1",
                    "options=-cDateStyle=German%20-cclient_encoding=LATIN1%20-cstandard_conforming_strings=off"
                            + "%20-cextra_float_digits=-9%20-cdefault_transaction_isolation=serializable"
                })
        void urlOptionChangesNothing(String options) {
            exercise(urlWith(options));
        }

        @Test
        void checkRunsNoQueryInSimpleQueryMode() {
            db.execute("CREATE SEQUENCE touched");
            Map<String, Object> source =
                    db.source("url", urlWith("preferQueryMode=simple"), "query", "SELECT nextval('touched')");
            assertThat(stagecoach
                            .check(pipeline(source, SeenRows.by(batch -> {})))
                            .problems())
                    .isEmpty();
            assertThat(db.rows("SELECT is_called FROM touched")).containsExactly("f");
        }

        @Test
        void readOnlyUrlReadsAndRefusesToWrite() {
            db.execute("CREATE TABLE guarded AS SELECT 1 AS id");
            String url = urlWith("readOnly=true");
            assertThat(read(db.source("url", url, "table", "guarded"), "id")).containsExactly("1");
            assertThat(fail(given("id", 2), db.target("guarded", "url", url))).contains("read-only transaction");
        }

        @Test
        void sessionMayWaitForItsRowsAndCommitsToDisk() {
            String url = urlWith("options=-cidle_in_transaction_session_timeout=1h%20-csynchronous_commit=off");
            String query = "SELECT current_setting('idle_in_transaction_session_timeout') || ' '"
                    + " || current_setting('synchronous_commit') AS s";
            assertThat(read(db.source("url", url, "query", query), "s")).containsExactly("0 local");
        }

        @ParameterizedTest
        @ValueSource(strings = {"WARNING", "INFO"})
        void noticesOfATriggerStallNoLoad(String level) {
            db.execute(
                    "DROP TABLE IF EXISTS chatty",
                    "CREATE TABLE chatty (s text)",
                    "CREATE OR REPLACE FUNCTION chat() RETURNS trigger LANGUAGE plpgsql" + " AS $$ BEGIN RAISE " + level
                            + " '%', NEW.s; RETURN NEW; END $$",
                    "CREATE TRIGGER chat BEFORE INSERT ON chatty FOR EACH ROW EXECUTE PROCEDURE chat()");
            succeed(
                    db.source("query", "SELECT repeat('x', 100000) AS s FROM generate_series(1, 160)"),
                    db.target("chatty"));
            assertThat(db.rows("SELECT count(*) FROM chatty")).containsExactly("160");
        }

        @Test
        void sessionCannotChangeTheEncodingOfRows() {
            Map<String, Object> source = db.source(
                    "url", urlWith("allowEncodingChanges=true"),
                    "session", List.of("SET client_encoding = LATIN1"),
                    "query", "SELECT chr(233) AS s");
            assertThat(problem(source, SeenRows.by(batch -> {}))).contains("client_encoding");
        }
    }

    @Nested
    class MySql extends Settings {
        @Override
        protected TestDatabase newDatabase() {
            return TestDatabase.on(Servers.mysql());
        }

        @Override
        String instant() {
            return "timestamp NULL";
        }

        @ParameterizedTest
        @ValueSource(
                strings = {
                    "useCatalogTerm=SCHEMA&pool=true&maxPoolSize=1",
                    "useMysqlMetadata=true&useCompression=true&defaultFetchSize=1&allowMultiQueries=true&autocommit=true",
                    "connectionTimeZone=+05:00&preserveInstants=true&tinyInt1isBit=true&useServerPrepStmts=false",
                    "sessionVariables=completion_type=1,sql_mode='PAD_CHAR_TO_FULL_LENGTH,ANSI,NO_BACKSLASH_ESCAPES'"
                })
        void urlOptionChangesNothing(String options) {
            exercise(urlWith(options));
        }

        @Test
        void driverNeverReconnectsWithoutTheSessionsSettings() throws SQLException {
            String url = db.url().replaceFirst("jdbc:\\w+:", "jdbc:mariadb:sequential:");
            try (Session session = db.at(url).session()) {
                db.execute("KILL "
                        + session.query("SELECT CONNECTION_ID()", row -> row.getLong(1))
                                .get(0));
                assertThatExceptionOfType(SQLException.class)
                        .isThrownBy(() -> session.query("SELECT @@time_zone", row -> row.getString(1)))
                        .matches(session.dialect()::isOutage);
            }
        }

        @Test
        void skippingDuplicatesSkipsAndChangesNothingElse() {
            db.execute(
                    "CREATE TABLE once (id int PRIMARY KEY, n int CHECK (n < 5), l varchar(3) CHARACTER SET latin1)");
            Tolerated run = tolerate(
                    given("id,n,l", 1, 1, "a", 1, 2, "b", 2, 9, "c", 3, 3, "中", 4, 4, "d"),
                    db.target("once", "onDuplicate", "skip"));
            assertThat(db.rows("SELECT * FROM once ORDER BY id")).containsExactly("1|1|a", "4|4|d");
            assertThat(run.errors("id")).containsExactlyInAnyOrder("2", "3");
        }
    }
}
