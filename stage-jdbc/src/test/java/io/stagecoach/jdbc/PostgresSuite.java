package io.stagecoach.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Schema;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the stages do on PostgreSQL and on Greenplum. */
public abstract class PostgresSuite extends StagingSuite {
    @Override
    protected String sleep() {
        return "SELECT 1 AS n FROM pg_sleep(600)";
    }

    @Override
    protected String countSleepers() {
        return "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
                + " AND query LIKE 'COPY%pg_sleep%'";
    }

    @Override
    protected void killSessions() {
        db.execute("SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                + " WHERE datname = current_database() AND application_name = 'stagecoach'");
    }

    @Override
    protected String roleThatOnlyInserts(String table) {
        String role = "loader_" + UUID.randomUUID().toString().substring(0, 8);
        db.execute(
                "CREATE USER " + role + " PASSWORD 'secret-word'",
                "REVOKE CREATE ON SCHEMA public FROM PUBLIC",
                "GRANT INSERT ON " + table + " TO " + role);
        return role;
    }

    /** Copies the values to a table of the same type, by binary COPY where there is one and by text COPY. */
    private void survive(String type, String... literals) {
        db.execute(
                "DROP TABLE IF EXISTS original, copied, copied_as_text",
                "CREATE TABLE original (id int, v " + type + ")",
                "CREATE TABLE copied (id int, v " + type + ")",
                "CREATE TABLE copied_as_text (id int, v " + type + ", forces_text interval)",
                "INSERT INTO original VALUES (-1, NULL)"
                        + IntStream.range(0, literals.length)
                                .mapToObj(id -> ", (" + id + ", $v$" + literals[id] + "$v$)")
                                .collect(Collectors.joining()));
        succeed(db.source("table", "original"), db.target("copied"));
        succeed(
                db.source("query", "SELECT *, NULL::interval AS forces_text FROM original"),
                db.target("copied_as_text"));
        List<String> original = db.rows("SELECT id, v::text FROM original ORDER BY id");
        assertThat(db.rows("SELECT id, v::text FROM copied ORDER BY id"))
                .as(type)
                .isEqualTo(original);
        assertThat(db.rows("SELECT id, v::text FROM copied_as_text ORDER BY id"))
                .as(type)
                .isEqualTo(original);
    }

    @Test
    void numbersSurviveWithTheirExtremesAndSpecialValues() {
        survive("numeric", "1.5", "0.000000123", "12345678901234567890.123456789", "NaN", "0.00", "-1e1000", "1e-200");
        survive("numeric(12,2)", "NaN", "-9999999999.99");
        survive("float8", "NaN", "Infinity", "-Infinity", "-0", "1.7976931348623157e308", "2.3e-308");
        survive("float4", "NaN", "-Infinity", "3.4028235e38", "0.1");
        survive("smallint", "-32768", "32767");
    }

    @Test
    void timesSurviveWithTheirExtremesInAnyJvmZone() {
        survive("date", "4714-11-24 BC", "5874897-12-31", "0001-12-31 BC", "infinity", "-infinity");
        survive("time", "00:00:00", "24:00:00", "23:59:59.999999");
        survive(
                "timestamp",
                "2023-03-12 02:00:00",
                "4714-11-24 00:00:00 BC",
                "294276-12-31 23:59:59.999999",
                "infinity");
        survive(
                "timestamptz",
                "2023-11-05 01:30:00-05",
                "0044-03-15 12:00:00+00 BC",
                "294276-12-31 00:00Z",
                "-infinity");
    }

    @Test
    void otherTypesSurviveInTheirTextForm() {
        db.execute("CREATE TYPE mood AS ENUM (' ', 'sad')", "CREATE DOMAIN positive AS numeric(5,1) CHECK (VALUE > 0)");
        survive("mood", " ", "sad");
        survive("positive", "1.5");
        survive("text[]", "{\"a\\\\b\",NULL,\"\t\"}", "{}");
        survive("interval", "-1 year 2 days -00:00:01.5");
        survive("char(4)", "a", "");
        survive("json", "{\"a\":  1, \"a\": 2}", "null", "\"text\"");
        survive("jsonb", "[1.10, \"\\n\"]");
        survive("bytea", "\\x005c0a", "");
        survive("bit varying(9)", "0101", "");
    }

    @Test
    void seededValuesAreDecodedAndEncodedAsTheServerSpellsThem() {
        Random random = new Random(20270102);
        List<Object> values = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        for (int id = 0; id < 3000; id++) {
            BigInteger digits = new BigInteger(random.nextInt(random.nextBoolean() ? 62 : 200), random)
                    .multiply(BigInteger.TEN.pow(random.nextInt(6)));
            BigDecimal number = new BigDecimal(random.nextBoolean() ? digits : digits.negate(), random.nextInt(40) - 5);
            long seconds = random.nextLong(-60_000_000_000L, 250_000_000_000L);
            LocalDateTime time = LocalDateTime.ofEpochSecond(seconds, 1000 * random.nextInt(1_000_000), ZoneOffset.UTC);
            String text = random.ints(random.nextInt(12), 1, random.nextBoolean() ? 128 : 0xD000)
                    .mapToObj(Character::toString)
                    .collect(Collectors.joining());
            long whole = random.nextLong() >> random.nextInt(64);
            values.addAll(List.of(id, number, time, time.toLocalDate(), whole, text));
            expected.add(String.join(
                    "|",
                    number.toPlainString(),
                    String.format(
                            Locale.ROOT,
                            "%1$tF %1$tT.%2$06d",
                            time,
                            time.toLocalTime().toNanoOfDay() / 1000 % 1_000_000),
                    time.toLocalDate().toString(),
                    Long.toString(whole),
                    text));
        }
        Batch sent = GivenRows.batch("id,n,t,d,w,s", values.toArray());
        db.execute("CREATE DOMAIN own_text AS text");
        for (String textType : List.of("text", "own_text")) {
            String table = "seeded_" + textType;
            db.execute("CREATE TABLE " + table + " (id int, n numeric, t timestamp, d date, w bigint, s " + textType
                    + ")");
            succeed(GivenRows.of(sent), db.target(table));
            assertThat(db.rows("SELECT n::text, to_char(t, 'YYYY-MM-DD HH24:MI:SS.US'), d::text, w, s FROM " + table
                            + " ORDER BY id"))
                    .isEqualTo(expected);
            assertThat(read(db.source("table", table)))
                    .hasSize(sent.size())
                    .allSatisfy(row -> assertThat(row.toString())
                            .isEqualTo(sent.row((int) row.getLong("id")).toString()));
        }
    }

    @Test
    void seededBadRowsAreFoundInWindowsOfAnySize() {
        Random random = new Random(7);
        Set<Integer> bad = random.ints(12, 0, 6000).boxed().collect(Collectors.toSet());
        String padding = "x".repeat(6000);
        db.execute("CREATE TABLE windows (id int, ok boolean CHECK (ok), s text)");
        Tolerated run = tolerate(
                GivenRows.of(number -> number == 60
                        ? null
                        : GivenRows.batch(
                                "id,ok,s",
                                IntStream.range(100 * number, 100 * number + 100)
                                        .boxed()
                                        .flatMap(id -> Stream.of(id, !bad.contains(id), padding))
                                        .toArray())),
                db.target("windows"));
        assertThat(run.errors("id"))
                .isEqualTo(bad.stream().sorted().map(String::valueOf).toList());
        String loaded = String.valueOf(6000 - bad.size());
        assertThat(db.rows("SELECT count(*), count(DISTINCT id) FROM windows")).containsExactly(loaded + "|" + loaded);
    }

    @Test
    void rowsThatPassUndecodedStillMeetTheirColumnsByNameAndAreRejectedWhole() {
        db.execute(
                "CREATE TABLE undecoded AS SELECT n AS a, -n AS b, 'v' || n AS s FROM generate_series(1, 9000) n",
                "CREATE TABLE swapped (s text, b int, a int CHECK (a <> 8000))");
        Tolerated run = tolerate(db.source("table", "undecoded"), db.target("swapped"));
        assertThat(run.errors("s")).containsExactly("v8000");
        assertThat(db.rows("SELECT count(*), count(DISTINCT a) FROM swapped WHERE b = -a AND s = 'v' || a"))
                .containsExactly("8999|8999");
    }

    @ParameterizedTest
    @ValueSource(strings = {"insert", "upsert"})
    void fieldsAddedToUndecodedRowsAreFittedAndCheckedLikeAnyOthers(String operation) {
        db.execute(
                "DROP TABLE IF EXISTS narrow, prices, wide",
                "CREATE TABLE narrow AS SELECT n AS id, 'v' || n AS s FROM generate_series(1, 400) n",
                "CREATE TABLE prices AS SELECT id, id + 0.126 AS price, id::text AS n FROM narrow WHERE id <> 150",
                "UPDATE prices SET n = 'x' WHERE id = 250",
                "CREATE TABLE wide (n int NOT NULL, price numeric(6,2) CHECK (price <> 50.13), s text, id int PRIMARY KEY)");
        settings.put("batchSize", 40);
        List<Object> rejected = new ArrayList<>();
        succeed(
                db.source("table", "narrow"),
                db.source("id", "priced", "type", "jdbc-lookup", "table", "prices", "keys", "id", "fields", "price"),
                db.source("id", "counted", "type", "jdbc-lookup", "table", "prices", "keys", "id", "fields", "n"),
                db.target("wide", "operation", operation),
                with(SeenRows.by(batch -> batch.forEach(row -> rejected.add(row.get("s")))), "input", "out.errors"));
        assertThat(rejected).containsExactlyInAnyOrder("v50", "v150", "v250");
        assertThat(db.rows("SELECT count(*), sum((n = id AND price = id + 0.13 AND s = 'v' || id)::int) FROM wide"))
                .containsExactly("397|397");
    }

    @Test
    void tableOfFifteenHundredColumnsIsCopied() {
        String columns =
                IntStream.range(0, 1500).mapToObj(n -> "n + " + n + " AS c" + n).collect(Collectors.joining(", "));
        db.execute(
                "CREATE TABLE broad AS SELECT " + columns + " FROM generate_series(1, 20) n",
                "CREATE TABLE broad_copy (LIKE broad)");
        succeed(db.source("table", "broad"), db.target("broad_copy"));
        assertThat(db.rows("SELECT t::text FROM broad_copy t ORDER BY c0"))
                .hasSize(20)
                .isEqualTo(db.rows("SELECT t::text FROM broad t ORDER BY c0"));
    }

    @Test
    void longLoadWhoseErrorsAreReadFindsABadRowAmongSpooledOnes() {
        db.execute("CREATE TABLE spooled (id int CHECK (id <> 820))");
        Tolerated run = tolerate(paddedRows(), db.target("spooled", "newFields", "ignore"));
        assertThat(run.errors("id")).containsExactly("820");
        assertThat(db.rows("SELECT count(*), count(DISTINCT id) FROM spooled")).containsExactly("829|829");
    }

    @Test
    protected void loadOfVeryManyWindowsStillFindsABadRowAndSaysWhereItCameFrom() {
        db.execute("CREATE TABLE long_load (id int CHECK (id <> 820))");
        assertThat(fail(paddedRows(), db.target("long_load", "newFields", "ignore")))
                .contains("row 821 of in");
    }

    /** 830 batches of one row, each with a megabyte in a field that no column takes. */
    protected static Map<String, Object> paddedRows() {
        Batch padded = GivenRows.batch("padding", (Object) new byte[Batch.FULL_BYTES]);
        return GivenRows.of(number -> {
            Batch id = GivenRows.batch("id", number);
            Schema both = id.schema().with(padded.schema().fields());
            return number == 830 ? null : Batch.of(both, List.of(id.column(0), padded.column(0)), 1);
        });
    }

    @Test
    void textBecomesUuidAndJsonbAndListsBecomeArrays() {
        db.execute("CREATE TABLE documents (id uuid, doc jsonb, tags text[])");
        succeed(given("id,doc", "00000000-0000-0000-0000-000000000001", "{\"a\":1}"), db.target("documents"));
        succeed(given("tags", Arrays.asList("a\"\\", null, "NULL")), db.target("documents"));
        assertThat(db.rows("SELECT id, doc->>'a', tags[1], tags[2], tags[3] FROM documents ORDER BY id"))
                .containsExactly("00000000-0000-0000-0000-000000000001|1|null|null|null", "null|null|a\"\\|null|NULL");
        assertThat(read(db.source("query", "SELECT doc FROM documents WHERE doc ? 'a'"), "doc"))
                .containsExactly("{\"a\": 1}");
    }

    @Test
    void nulCharacterIsAnErrorRowThatNamesItsColumn() {
        db.execute("CREATE TABLE nuls (id int, doc jsonb, s text)");
        Tolerated run = tolerate(
                given("id,doc,s", 1, "{}", "", 2, "{\"s\":\"a\\u0000b\"}", "", 3, "{}", "a\0b", 4, "{}", ""),
                db.target("nuls"));
        assertThat(db.rows("SELECT id FROM nuls ORDER BY id")).containsExactly("1", "4");
        assertThat(run.errors("error_field")).containsExactlyInAnyOrder("doc", "s");
    }

    @Test
    void datesBeyondTheServersRangeAreErrorRows() {
        db.execute("CREATE TABLE ranged (d date)");
        Tolerated run =
                tolerate(given("d", LocalDate.MAX, LocalDate.of(2000, 1, 1), LocalDate.MIN), db.target("ranged"));
        assertThat(run.errors("error_message")).hasSize(2).allMatch(message -> message.endsWith("out of range"));
    }

    @Test
    void triggerMayFillARowOrRefuseIt() {
        db.execute(
                "CREATE TABLE triggered (id int, s text NOT NULL)",
                "CREATE FUNCTION vet() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN NEW.s := 'filled';"
                        + " IF NEW.id = 2 THEN RAISE 'no twos'; END IF; RETURN NEW; END $$",
                "CREATE TRIGGER vet BEFORE INSERT ON triggered FOR EACH ROW EXECUTE PROCEDURE vet()");
        Tolerated run = tolerate(given("id,s", 1, null, 2, "s"), db.target("triggered"));
        assertThat(run.errors("error_message")).containsExactly("public.triggered refused the row: no twos");
        assertThat(db.rows("SELECT * FROM triggered")).containsExactly("1|filled");
    }

    @Test
    void dotInATablesNameIsNoSeparator() {
        db.execute("CREATE SCHEMA app", "CREATE TABLE app.\"emp.hist\" (id int)");
        succeed(given("id", 1), db.target("app.emp.hist"));
        succeed(db.source("table", "APP.\"emp.hist\""), db.target("app.${table}"));
        assertThat(db.rows("SELECT id FROM app.\"emp.hist\"")).containsExactly("1", "1");
    }

    @Test
    void viewIsLoadedThroughItsTable() {
        db.execute("CREATE TABLE viewed (id int, d date DEFAULT '2000-01-01')", "CREATE VIEW window_ AS TABLE viewed");
        succeed(given("id,d", 1, "2024-01-01", 2, GivenRows.ABSENT), db.target("window_"));
        assertThat(db.rows("SELECT * FROM viewed ORDER BY id")).containsExactly("1|2024-01-01", "2|2000-01-01");
    }

    @Test
    void zonedTimeMeetsZonelessColumnOnlyWithATimeZone() {
        db.execute("CREATE TABLE zoneless (t timestamp)");
        Map<String, Object> source = db.source("query", "SELECT timestamptz '2024-01-01 12:00' AS t");
        assertThat(problem(source, db.target("zoneless"))).contains("column \"t\"", "timeZone");
        settings.put("timeZone", "Asia/Tokyo");
        succeed(source, db.target("zoneless"));
        assertThat(db.rows("SELECT t::text FROM zoneless")).containsExactly("2024-01-01 21:00:00");
    }

    @Test
    void queryThatFailsHalfwayIsNotTheEndOfTheData() {
        Map<String, Object> source = db.source("query", "SELECT 1 / (50000 - n) AS n FROM generate_series(1, 60000) n");
        assertThat(fail(source, SeenRows.by(batch -> {}))).contains("division by zero");
    }

    @Test
    void arraysAndJsonAreReadAsTheServerSpellsThemAndCopiedInEitherForm() {
        Random random = new Random(7);
        List<String> pieces = List.of("a", "é数", " ", "\t", "\n", "\013", "\f", "\"", "\\", "{", "}", ",", "nULl", "[");
        StringJoiner rows = new StringJoiner(", ");
        for (int id = 10; id < 200; id++) {
            String words = Stream.generate(() -> random.ints(random.nextInt(3), 0, pieces.size())
                            .mapToObj(pieces::get)
                            .collect(Collectors.joining("", "'", "'")))
                    .limit(1 + random.nextInt(4))
                    .collect(Collectors.joining(", "));
            rows.add("(" + id + ", ARRAY[" + words + "], ARRAY[" + random.nextLong() + "])");
        }
        String columns =
                "id int, t text[], l bigint[], v varchar(3)[], s smallint[], i int[], b boolean[], u uuid[], j json, d jsonb";
        db.execute(
                "CREATE TABLE nests (" + columns + ")",
                "CREATE TABLE nests_copy (" + columns + ")",
                "CREATE TABLE nests_swapped (" + columns.replace("j json, d jsonb", "j jsonb, d json") + ")",
                "INSERT INTO nests (id, t, l) VALUES " + rows,
                "INSERT INTO nests VALUES (1, '{}', '[-1:0][1:1]={{1},{NULL}}', '{\"a \",NULL}', '{-32768}',"
                        + " '{{{1,2},{3,4}}}', '{t,f}', ARRAY[md5('a')::uuid], '[1, 2]', '{\"a\": \"é\"}')");
        List<String> names = List.of("id", "t", "l", "v", "s", "i", "b", "u", "j", "d");
        String all = "SELECT " + String.join("::text, ", names) + "::text FROM ";
        List<String> spelled = db.rows(all + "nests");
        assertThat(read(db.source("table", "nests")))
                .map(row -> names.stream().map(row::getString).collect(Collectors.joining("|")))
                .containsExactlyInAnyOrderElementsOf(spelled);
        succeed(db.source("table", "nests"), db.target("nests_copy"));
        succeed(db.source("table", "nests"), db.target("nests_copy", "operation", "upsert", "keys", "id"));
        succeed(db.source("table", "nests"), db.target("nests_swapped"));
        assertThat(db.rows(all + "nests_copy")).containsExactlyInAnyOrderElementsOf(spelled);
        assertThat(db.rows(all + "nests_swapped")).containsExactlyInAnyOrderElementsOf(spelled);
    }

    @Test
    void loadGoesOnAsTextWhenArraysHaveToBeDecoded() {
        db.execute("CREATE TABLE required_nests (id int, a int[] NOT NULL)");
        settings.put("batchSize", 2);
        Tolerated run = tolerate(
                db.source(
                        "query", "SELECT id, CASE WHEN id <> 3 THEN ARRAY[id] END AS a FROM generate_series(1, 6) id"),
                db.target("required_nests"));
        assertThat(run.errors("id")).containsExactly("3");
        assertThat(db.rows("SELECT a FROM required_nests ORDER BY id"))
                .containsExactly("{1}", "{2}", "{4}", "{5}", "{6}");
    }

    @Test
    void textLoadsIntoAnArrayAsJsonOrInTheServersSpelling() {
        db.execute("CREATE TABLE spelled (id int, t text[], n numeric[])");
        Tolerated run = tolerate(
                given(
                        "id,t,n",
                        1,
                        "[\"a,b\", null, \"NULL\"]",
                        "[[1.10],[12345678901234567890.5]]",
                        2,
                        "{a,b}",
                        " []",
                        3,
                        "[0:1]={a,b}",
                        null,
                        4,
                        "[a]",
                        null),
                db.target("spelled"));
        assertThat(run.errors("id")).containsExactly("4");
        assertThat(db.rows("SELECT t::text, n::text FROM spelled ORDER BY id"))
                .containsExactly(
                        "{\"a,b\",NULL,\"NULL\"}|{{1.10},{12345678901234567890.5}}", "{a,b}|{}", "[0:1]={a,b}|null");
    }
}
