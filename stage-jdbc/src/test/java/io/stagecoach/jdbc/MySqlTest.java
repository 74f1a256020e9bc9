package io.stagecoach.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Guarantee;
import io.stagecoach.testservers.Servers;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class MySqlTest extends ServerSuite {
    private TestDatabase postgres;

    @Override
    protected TestDatabase newDatabase() {
        postgres = TestDatabase.on(Servers.postgres());
        return TestDatabase.on(Servers.mysql());
    }

    @AfterAll
    void dropPostgres() {
        postgres.drop().run();
    }

    @Override
    protected String quoted(String sql) {
        return sql.replace('"', '`');
    }

    @Override
    protected String longText() {
        return "longtext";
    }

    @Override
    protected String sleep() {
        return "SELECT sleep(600) AS n";
    }

    @Override
    protected String countSleepers() {
        return "SELECT count(*) FROM information_schema.processlist WHERE db = database() AND info LIKE 'SELECT sleep%'";
    }

    @Override
    protected void killSessions() {
        for (String id : db.rows(
                "SELECT id FROM information_schema.processlist WHERE db = database()" + " AND id <> connection_id()")) {
            try {
                db.execute("KILL " + id);
            } catch (IllegalStateException e) {
                assertThat(e).hasMessageContaining("Unknown thread");
            }
        }
    }

    @Override
    protected String roleThatOnlyInserts(String table) {
        String role = "loader_" + UUID.randomUUID().toString().substring(0, 8);
        db.execute("CREATE USER " + role + " IDENTIFIED BY 'secret-word'", "GRANT INSERT ON " + table + " TO " + role);
        return role;
    }

    private void original(String type, String values) {
        db.execute(
                "SET sql_mode = ''",
                "DROP TABLE IF EXISTS original, copied",
                "CREATE TABLE original (id int AUTO_INCREMENT PRIMARY KEY, v " + type + ")",
                "CREATE TABLE copied LIKE original",
                "INSERT INTO original (v) VALUES " + values);
    }

    private Tolerated toPostgres(String type) {
        postgres.execute("DROP TABLE IF EXISTS copied", "CREATE TABLE copied (id int, v " + type + ")");
        return tolerate(db.source("table", "original"), postgres.target("copied"));
    }

    /** Copies values to their own type, and to PostgreSQL's, where they must read as expected. */
    private void survive(String type, String values, String postgresType, String... expected) {
        original(type, values);
        succeed(db.source("table", "original"), db.target("copied"));
        assertThat(db.rows("SELECT hex(concat(v)) FROM copied ORDER BY id"))
                .as(type)
                .isEqualTo(db.rows("SELECT hex(concat(v)) FROM original ORDER BY id"));
        assertThat(toPostgres(postgresType).errors()).as(type).isEmpty();
        assertThat(postgres.rows("SELECT v::text FROM copied ORDER BY id"))
                .as(type)
                .containsExactly(expected);
    }

    @Test
    void unsignedIntegersArriveDigitForDigit() {
        survive(
                "bigint unsigned",
                "(5), (9223372036854775808), (18446744073709551615)",
                "numeric(20,0)",
                "5",
                "9223372036854775808",
                "18446744073709551615");
        survive("int unsigned", "(4294967295)", "bigint", "4294967295");
        survive("mediumint", "(-8388608)", "int", "-8388608");
        survive("smallint unsigned zerofill", "(65535)", "int", "65535");
        survive("tinyint unsigned", "(255)", "int", "255");
    }

    @Test
    void seededRowsAreDecodedAsTheyWereWritten() {
        Random random = new Random(84);
        List<Object> values = new ArrayList<>();
        for (int id = 0; id < 1000; id++) {
            LocalDateTime time = LocalDateTime.ofEpochSecond(
                    random.nextLong(-30_000_000_000L, 250_000_000_000L),
                    random.nextInt(2) * 1000 * random.nextInt(1_000_000),
                    ZoneOffset.UTC);
            long whole = random.nextLong() >> random.nextInt(64);
            values.add(id);
            Stream.of(
                            whole,
                            (short) whole,
                            BigDecimal.valueOf(whole, 4),
                            random.nextGaussian(),
                            time,
                            time.toLocalDate(),
                            time.toLocalTime(),
                            "é".repeat(random.nextInt(id % 100 == 0 ? 70_000 : 200)))
                    .forEach(value -> values.add(random.nextInt(5) == 0 ? null : value));
        }
        Batch sent = GivenRows.batch("id,w,h,n,f,t,d,c,s", values.toArray());
        db.execute("CREATE TABLE seeded (id int PRIMARY KEY, w bigint, h smallint, n decimal(30,4), f double,"
                + " t datetime(6), d date, c time(6), s mediumtext)");
        succeed(GivenRows.of(sent), db.target("seeded"));
        assertThat(read(db.source("table", "seeded")))
                .hasSize(sent.size())
                .allSatisfy(row -> assertThat(row.toMap())
                        .isEqualTo(sent.row((int) row.getLong("id")).toMap()));
    }

    @Test
    void tinyintOfOneDigitIsANumber() {
        survive("tinyint(1)", "(-128), (0), (1), (2), (127)", "int", "-128", "0", "1", "2", "127");
        survive("boolean", "(0), (1)", "boolean", "false", "true");
    }

    @Test
    void fractionsAreExact() {
        survive("decimal(40,20)", "(-0.5)", "numeric", "-0.50000000000000000000");
        survive("decimal(12,2)", "(-0.05), (9999999999.99)", "numeric", "-0.05", "9999999999.99");
        survive("float", "(0.1)", "real", "0.1");
        survive("double", "(-1e300)", "float8", "-1e+300");
    }

    @Test
    void bitsKeepTheirWidthAndTheirNumberInBothDirections() {
        survive("bit(1)", "(1), (0)", "boolean", "true", "false");
        survive("bit(64)", "(18446744073709551615)", "numeric", "18446744073709551615");
        survive("bit(10)", "(5)", "int", "5");
        survive("bit(10)", "(5)", "bit(10)", "0000000101");
        db.execute("DELETE FROM copied");
        succeed(postgres.source("table", "copied"), db.target("copied"));
        succeed(given("id,v", 2, 10), db.target("copied"));
        assertThat(db.rows("SELECT v + 0 FROM copied ORDER BY id")).containsExactly("5", "10");
    }

    @Test
    void yearIsANumber() {
        survive("year", "(1901), (2021), (NULL), (0)", "int", "1901", "2021", "null", "0");
    }

    @Test
    void timeBeyondADayIsADuration() {
        survive(
                "time(6)",
                "('25:00:00'), ('838:59:59'), ('-01:30:00'), ('00:00:00'), ('10:00:00.5')",
                "interval",
                "25:00:00",
                "838:59:59",
                "-01:30:00",
                "00:00:00",
                "10:00:00.5");
        db.execute("DELETE FROM copied");
        succeed(postgres.source("table", "copied"), db.target("copied"));
        assertThat(db.rows("SELECT count(*) FROM copied NATURAL JOIN original")).containsExactly("5");
    }

    @Test
    void microsecondsAndTheHourThatTheJvmSkipsSurviveBothWays() {
        survive(
                "datetime(6)",
                "('2024-05-06 07:08:09.123456'), ('2023-03-12 02:00:00'), ('1000-01-01')",
                "timestamp",
                "2024-05-06 07:08:09.123456",
                "2023-03-12 02:00:00",
                "1000-01-01 00:00:00");
        db.execute("DELETE FROM copied");
        succeed(postgres.source("table", "copied"), db.target("copied"));
        assertThat(db.rows("SELECT count(*) FROM copied NATURAL JOIN original")).containsExactly("3");
    }

    @Test
    void timestampIsAnInstant() {
        original("timestamp(3) NULL", "(from_unixtime(1700000000.25))");
        succeed(db.source("table", "original"), db.target("copied"));
        assertThat(read(db.source("table", "copied")).get(0).get("v")).isEqualTo(Instant.ofEpochMilli(1700000000250L));
    }

    @Test
    void zeroDateIsTheOnlyErrorRow() {
        original("datetime NOT NULL", "('2020-01-01 10:00:00'), ('0000-00-00 00:00:00'), ('2020-01-03 10:00:00')");
        assertThat(toPostgres("timestamp NOT NULL").errors("error_message"))
                .singleElement()
                .asString()
                .contains("column \"v\"", "0000-00-00 00:00:00");
        assertThat(postgres.rows("SELECT id FROM copied ORDER BY id")).containsExactly("1", "3");
    }

    @Test
    void blankEnumValueIsTheOnlyErrorRow() {
        original("enum('x','y')", "('x'), ('bad'), ('y')");
        postgres.execute("CREATE TYPE xy AS ENUM ('x', 'y')");
        assertThat(toPostgres("xy").errors("id")).containsExactly("2");
        assertThat(postgres.rows("SELECT v FROM copied ORDER BY id")).containsExactly("x", "y");
    }

    @Test
    void textSurvivesInAnyCharacterSetAndBytesAsTheyAre() {
        survive("varchar(10) CHARACTER SET utf8mb4", "('😀')", "text", "😀");
        survive("varchar(10) CHARACTER SET gbk", "('中文')", "text", "中文");
        survive("text CHARACTER SET latin1 COLLATE latin1_bin", "(repeat('é', 300))", "text", "é".repeat(300));
        survive("set('a','b')", "('a,b')", "text", "a,b");
        survive("json", "('{\"a\": \"é\"}')", "jsonb", "{\"a\": \"é\"}");
        survive("varbinary(3)", "(x'00ff5c')", "bytea", "\\x00ff5c");
    }

    @Test
    void valueThatOnlyTheServerRefusesIsNotChangedAmongDuplicates() {
        db.execute("CREATE TABLE ignoring (id int PRIMARY KEY, e enum('x', 'y'))");
        Tolerated run = tolerate(given("id,e", 1, "x", 1, "y", 2, "z", 3, "y"), db.target("ignoring"));
        assertThat(db.rows("SELECT * FROM ignoring ORDER BY id")).containsExactly("1|x", "3|y");
        assertThat(run.errors("e")).containsExactly("y", "z");
    }

    @Test
    void nothingIsClampedOrReinterpreted() {
        db.execute("CREATE TABLE exact (id int AUTO_INCREMENT PRIMARY KEY, t tinyint, y year, e enum('a','b'),"
                + " s tinytext, l varchar(3) CHARACTER SET latin1, f double)");
        List<Batch> batches = List.of(
                GivenRows.batch("t", 128),
                GivenRows.batch("y", 21),
                GivenRows.batch("e", "1", "c"),
                GivenRows.batch("s", "x".repeat(256)),
                GivenRows.batch("l", "中"),
                GivenRows.batch("f", Double.NaN),
                GivenRows.batch("id", 0));
        Tolerated run = tolerate(
                GivenRows.of(number -> number < batches.size() ? batches.get(number) : null), db.target("exact"));
        assertThat(run.errors()).hasSize(7);
        assertThat(db.rows("SELECT id FROM exact")).containsExactly("0");
    }

    @Test
    void tableWithoutTransactionsGetsEachRowOnce() {
        db.execute("CREATE TABLE plain (id int, n int UNIQUE) ENGINE = MyISAM");
        Tolerated run = tolerate(given("id,n", 1, null, 2, 5, 3, 5, 4, null), db.target("plain"));
        assertThat(run.errors("id")).containsExactly("3");
        assertThat(db.rows("SELECT id FROM plain ORDER BY id")).containsExactly("1", "2", "4");
        assertThat(run.report().stages().get("out").guarantee()).contains(Guarantee.AT_LEAST_ONCE);
    }

    @Test
    void serverWaitsForASlowTarget() {
        assertThat(read(db.source("query", "SELECT @@net_write_timeout AS seconds"))
                        .get(0)
                        .getLong("seconds"))
                .isGreaterThan(Duration.ofDays(7).toSeconds());
    }
}
