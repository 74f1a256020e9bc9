package io.stagecoach.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stagecoach.testservers.Servers;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** How the types of PostgreSQL and Greenplum fare in new tables. */
public abstract class PostgresCreateSuite extends CreateSuite {
    /** A type, then values that MySQL has a place for, then after {@code !} those that it has not. */
    private static final String BUILT_IN = """
            boolean # t # f
            smallint # -32768 # 32767
            integer # -2147483648 # 2147483647
            bigint # -9223372036854775808 # 9223372036854775807
            real # 3.4028235e38 # 0.1 # -1.2e-38 # ! # NaN # -Infinity
            double precision # -1.7976931348623157e308 # 2.3e-308 # 0.30000000000000004 # ! # NaN # Infinity # -0
            numeric(65,30) # -99999999999999999999999999999999999.999999999999999999999999999999 # ! # NaN
            numeric(100,50) # 1e-50 # 1e49 # NaN
            numeric # ! # 1.50 # 1e1000 # 1e-200 # NaN
            money # -92233720368547758.07 # 92233720368547758.07 # 0.01
            text COLLATE "C" # a\\b\t😀 #  # \\N
            varchar(3) # 😀😀😀 # a
            varchar # x
            char(4) # a #  # abcd
            bpchar # b
            "char" # x #  # \\
            name # 名
            bytea # \\x00ff5c #  # \\x5c78
            date # 0001-01-01 # 9999-12-31 # ! # 4714-11-24 BC # infinity
            time(3) # 00:00:00 # 24:00:00 # 23:59:59.999
            timetz # 24:00:00-15:59 # 00:00:00.000001+05:45:10
            timestamp(0) # 2023-03-12 02:00:00 # 9999-12-31 23:59:59 # ! # -infinity
            timestamptz # 2023-11-05 05:30:00.000001Z # 2023-11-05 06:30:00Z # 9999-12-31 23:59:59Z # 0001-01-01 00:00Z # ! # 294276-12-31 00:00Z
            interval # -178000000 years # 1 mon -2 days 00:00:00.000001
            interval year to month # 1-2
            interval day to second(2) # 3 04:05:06.78
            uuid # ffffffff-ffff-ffff-ffff-ffffffffffff # 00000000-0000-0000-0000-000000000000
            json # {"b":  1.10, "b": 1e400, "a": "\\\\u0000"} # null # 12345678901234567890123
            jsonb # {"a": [1.5, "é\\n", null]} # "text"
            jsonpath # $.a[*] ? (@ > 1)
            xml # <a b="é"/>text<c/> # <!DOCTYPE a><a/>
            bit(64) # 1111111111111111111111111111111111111111111111111111111111111111
            bit(65) # 00000000000000000000000000000000000000000000000000000000000000001
            bit varying(9) # 0010 #  # 111111111
            inet # 10.0.0.1 # 10.0.0.1/8 # ::ffff:1.2.3.4
            cidr # 10.0.0.0/8 # ::/0
            macaddr # ff:00:2b:01:02:03
            macaddr8 # ff:00:2b:01:02:03:04:05
            point # (0.1,-1e300)
            line # {1,-1,0.5}
            lseg # [(1,2),(3,4)]
            box # (3,4),(1,2)
            path # [(1,2),(3,4)] # ((1,2),(3,4))
            polygon # ((0,0),(1,1),(1,0))
            circle # <(1,2),0.1>
            tsvector # 'a b':1A,2 c
            tsquery # a:* & !b
            int4range # empty # (,5)
            int8range # [1,9223372036854775807)
            numrange # (1.10,2]
            daterange # [2020-02-01,infinity]
            tsrange # [2023-03-12 02:00,)
            tstzrange # [2023-11-05 01:30-05,)
            int4multirange # {[1,2),[5,)} # {}
            int8multirange # {[1,2)}
            nummultirange # {[1.0,2)}
            datemultirange # {[2020-02-01,)}
            tsmultirange # {[2020-02-01,)}
            tstzmultirange # {[2020-02-01 00:00Z,)}
            oid # 4294967295 # 0
            tid # (4294967295,65535)
            xid # 4294967295
            xid8 # 18446744073709551615
            cid # 7
            pg_lsn # FFFFFFFF/FFFFFFFF
            pg_snapshot # 10:20:10,14
            txid_snapshot # 10:20:10,14
            int2vector # 1 2
            oidvector # 1 2
            refcursor # c
            aclitem
            regclass # pg_class
            regtype # integer
            regproc # now
            regprocedure # abs(integer)
            regoper # *=
            regoperator # +(integer,integer)
            regconfig # english
            regdictionary # simple
            regnamespace # public
            regrole
            regcollation # "C"
            integer[] # [-1:0][1:2]={{1,NULL},{3,4}} # {}
            varchar(4)[] # {"a,\\"",NULL,"NULL",""}
            bytea[] # {"\\\\x00"}
            money[] # {1.50}
            timestamptz[] # {infinity,"0044-03-15 12:00Z BC"}
            """;

    private static final String DECLARED = "SELECT format_type(atttypid, atttypmod), attnotnull,"
            + " (SELECT collname FROM pg_collation WHERE oid = attcollation) FROM pg_attribute"
            + " WHERE attrelid = '%s'::regclass AND attnum > 0 ORDER BY attnum";

    private TestDatabase other;
    private TestDatabase mysql;

    @BeforeAll
    void createOthers() throws Exception {
        other = newDatabase();
        mysql = TestDatabase.on(Servers.mysql());
        other.execute("DO $$ BEGIN EXECUTE format('ALTER DATABASE %1$I SET DateStyle = German, DMY;"
                + " ALTER DATABASE %1$I SET bytea_output = escape; ALTER DATABASE %1$I SET xmloption = document;"
                + " ALTER DATABASE %1$I SET array_nulls = off; ALTER DATABASE %1$I SET extra_float_digits = -5;"
                + " ALTER DATABASE %1$I SET IntervalStyle = sql_standard', current_database()); END $$");
    }

    @AfterAll
    void dropOthers() {
        Stream.of(other, mysql)
                .filter(Objects::nonNull)
                .forEach(made -> made.drop().run());
    }

    private Samples builtIn(boolean forMySql) {
        Samples samples = new Samples();
        List<String> known = rows("SELECT typname FROM pg_type");
        for (String line : BUILT_IN.lines().toList()) {
            List<String> parts = List.of(line.split(" # ", -1));
            String type = parts.get(0);
            if (known.contains(type) || !type.matches("jsonpath|macaddr8|.*multirange|xid8|pg_snapshot|reg.*")) {
                samples.add(
                        type,
                        parts.stream()
                                .skip(1)
                                .takeWhile(value -> !(forMySql && value.equals("!")))
                                .filter(value -> !value.equals("!") && (!type.equals("xml") || hasXml()))
                                .map(value -> "$v$" + value + "$v$")
                                .toArray(String[]::new));
            }
        }
        return samples;
    }

    private boolean hasXml() {
        try {
            execute("SELECT '<a/>'::xml");
            return true;
        } catch (IllegalStateException builtWithout) {
            return false;
        }
    }

    private List<String> contents(Samples samples, String table) {
        return samples.contents(db, table, (column, type) -> column + "::text");
    }

    @Test
    void everyBuiltInTypeSurvivesUnderAnySettings() {
        Samples samples = builtIn(false);
        db.execute(samples.statements("every"));
        succeed(db.source("table", "every"), other.target("every", "create", true));
        succeed(other.source("table", "every"), creating("every_back"));
        assertThat(db.rows(DECLARED.formatted("every_back"))).isEqualTo(db.rows(DECLARED.formatted("every")));
        assertThat(contents(samples, "every_back")).isEqualTo(contents(samples, "every"));
        assertThat(rows("SELECT typname FROM pg_type t WHERE typnamespace = 11 AND typtype IN ('b', 'r', 'm')"
                        + " AND typname !~ '^_' AND NOT EXISTS"
                        + " (SELECT 1 FROM pg_attribute WHERE attrelid = 'every'::regclass AND atttypid = t.oid)"))
                .as("the server's types that were not tried")
                .allMatch(name ->
                        name.matches("pg_.*|gtsvector|abstime|reltime|tinterval|smgr|complex|anytable|unknown|gp.*"));
    }

    @Test
    void everyBuiltInTypeComesBackFromMySql() {
        Samples samples = builtIn(true);
        db.execute(samples.statements("travels"));
        execute("CREATE TABLE returned (LIKE travels)");
        succeed(db.source("table", "travels"), mysql.target("travels", "create", true));
        succeed(mysql.source("table", "travels"), db.target("returned"));
        assertThat(contents(samples, "returned")).isEqualTo(contents(samples, "travels"));
    }

    @Test
    void valueThatMySqlHasNoPlaceForIsAnErrorRow() {
        execute(
                "CREATE TABLE placeless (id int, n numeric, f float8, t timestamptz, j jsonb)",
                "INSERT INTO placeless (id, n) VALUES (0, 1e-30), (1, 1e-31), (2, 1e35), (3, 'NaN')",
                "INSERT INTO placeless (id, f) VALUES (4, 'Infinity')",
                "INSERT INTO placeless (id, t) VALUES (5, 'infinity'), (6, '10000-01-01'), (7, '0044-03-15 BC')",
                "INSERT INTO placeless (id, j) VALUES (8, '[0.12345678901234567890123]')");
        List<String> errors = tolerate(db.source("table", "placeless"), mysql.target("placeless", "create", true))
                .errors("id");
        assertThat(errors).contains("1", "2", "3", "4", "5", "6", "7").doesNotContain("0");
        assertThat(mysql.rows("SELECT j FROM placeless WHERE id = 8"))
                .isEqualTo(errors.contains("8") ? List.of() : List.of("[0.12345678901234567890123]"));
    }

    @Test
    void wideRowsAndLongKeysAreFittedToMySql() {
        String columns = IntStream.range(0, 70)
                .mapToObj(place -> "c" + place + " varchar(" + (place < 10 ? 5000 : 60) + ")")
                .collect(Collectors.joining(", "));
        execute(
                "CREATE TABLE wide (k text, b bytea, n int, " + columns + ", PRIMARY KEY (k, b, n))",
                "INSERT INTO wide (k, b, n, c0) VALUES (repeat('😀', 300), 'b', 1, repeat('😀', 5000))");
        succeed(db.source("table", "wide"), mysql.target("wide", "create", true));
        assertThat(mysql.rows("SELECT char_length(k), char_length(c0) FROM wide"))
                .containsExactly("300|5000");
    }

    @Test
    void namesThatAnotherDatabaseCannotTellApartAreRefused() {
        execute("CREATE TABLE twins (a int, \"A\" int)");
        assertThat(problem(db.source("table", "twins"), mysql.target("twins", "create", true)))
                .contains("would be the same column");
        assertThat(fail(given("x".repeat(63) + "1," + "x".repeat(63) + "2", 1, 2), creating("cut")))
                .contains("would be the same column");
    }

    @Test
    void enumsDomainsCompositesAndRangesAreMadeWhereTheyAreMissing() {
        execute(
                "CREATE SCHEMA app",
                "CREATE TYPE app.\"Mood\" AS ENUM ('it''s', ' ', 'a\\b', '😀')",
                "CREATE DOMAIN positive AS numeric(5,1) DEFAULT 1 CHECK (VALUE > 0)",
                "CREATE DOMAIN small AS positive CHECK (VALUE < 10)",
                "CREATE DOMAIN tags AS varchar(3)[]",
                "CREATE FUNCTION odd(int) RETURNS boolean LANGUAGE sql IMMUTABLE AS 'SELECT $1 % 2 = 1'",
                "CREATE DOMAIN odd_number AS int CHECK (odd(VALUE))",
                "CREATE TYPE pair AS (m app.\"Mood\", n small, s text COLLATE \"C\")",
                "CREATE TYPE span AS RANGE (SUBTYPE = time)",
                "CREATE TABLE custom (id int, m app.\"Mood\", ms app.\"Mood\"[], n small, t tags, p pair, ps pair[], r span, o odd_number)",
                "INSERT INTO custom VALUES (1, ' ', '{😀,NULL}', 1.5, '{a}', '(😀,2.5,\"x y\")', '{\"(,,)\"}', '[10:00,11:00)', 3)",
                "INSERT INTO custom (id, p) VALUES (2, '(,,)')");
        assertThat(logOf(
                        own -> own.run(pipeline(db.source("table", "custom"), other.target("custom", "create", true)))))
                .singleElement()
                .asString()
                .contains("left out", "odd");
        succeed(db.source("table", "custom"), other.target("custom_too", "create", true));
        String values = "SELECT c::text FROM %s c ORDER BY id";
        assertThat(other.rows(values.formatted("custom_too"))).isEqualTo(rows(values.formatted("custom")));
        assertThat(other.rows(DECLARED.formatted("custom")))
                .isEqualTo(db.rows(DECLARED.formatted("custom")).stream()
                        .map(row -> row.replace("app.", ""))
                        .toList());
        assertThatThrownBy(() -> other.execute("SELECT (-1)::small")).hasMessageContaining("positive_check");
        assertThat(read(db.source("table", "custom", "where", "id = 1")).get(0).get("n"))
                .isEqualTo(new BigDecimal("1.5"));

        succeed(db.source("table", "custom"), mysql.target("custom", "create", true));
        execute("CREATE TABLE custom_back (LIKE custom)");
        succeed(mysql.source("table", "custom"), db.target("custom_back"));
        assertThat(rows(values.formatted("custom_back"))).isEqualTo(rows(values.formatted("custom")));
    }

    @Test
    void namesakeThatWouldRoundIsNotUsed() {
        execute("CREATE DOMAIN price AS numeric(9,2)", "CREATE TABLE priced (p price)");
        other.execute("CREATE DOMAIN price AS numeric(9,0)");
        assertThat(problem(db.source("table", "priced"), other.target("priced", "create", true)))
                .contains("public.price is not the same");
    }

    @Test
    void columnsOfAQueryKeepTheirTypes() {
        String query =
                "SELECT 'a'::char(3) a, 1::numeric(4,1) b, now()::timestamptz(2) c, '1'::jsonb d, 1::int2 e, 1::money f, ARRAY[1] g, true h, 'x'::varchar i, 1::float4 j, ''::bytea k";
        execute("CREATE TABLE selected AS " + query);
        succeed(db.source("query", query), creating("queried"));
        assertThat(db.rows(DECLARED.formatted("queried"))).isEqualTo(db.rows(DECLARED.formatted("selected")));
    }

    @Test
    void doublesKeepTheirLastBitBesideAColumnThatTravelsAsText() {
        execute(
                "CREATE TABLE doubles AS SELECT n, sin(n) * 1e9 AS f, NULL::interval AS i FROM generate_series(1, 50000) n");
        succeed(db.source("table", "doubles"), creating("doubles_too"));
        assertThat(rows("SELECT count(*) FROM doubles JOIN doubles_too USING (n, f)"))
                .containsExactly("50000");
    }

    @Test
    void missingSchemaIsNamed() {
        assertThat(problem(given("id", 1), creating("pubic.t"))).contains("no schema \"pubic\"", "\"public\"");
    }

    @Test
    void tableOfErrorRowsHoldsWhatTheOtherCouldNot() {
        execute("CREATE TABLE \"picky\" (\"n\" int)");
        Map<String, Object> errors = creating("rejects", "id", "rejects", "input", "out.errors");
        succeed(given("n", "1", "many"), db.target("picky"), errors);
        assertThat(rows("SELECT \"n\", \"error_code\" FROM \"rejects\"")).containsExactly("many|bad-value");
    }

    @Test
    void runDoesNotResumeIntoATableThatWasDropped() {
        settings.put("commitEvery", "1ms");
        AtomicBoolean broken = new AtomicBoolean(true);
        Map<String, Object> source = GivenRows.of(number -> {
            if (number > 0
                    && broken.get()
                    && stagecoach
                            .check(pipeline(given("id", 1), db.target("dropped")))
                            .problems()
                            .isEmpty()
                    && !rows("SELECT * FROM \"dropped\"").isEmpty()) {
                throw new IllegalStateException("broken");
            }
            return broken.get() ? GivenRows.batch("id", number) : null;
        });
        assertThat(fail(source, creating("dropped"))).contains("broken");
        broken.set(false);
        execute("DROP TABLE \"dropped\"");
        assertThat(fail(source, creating("dropped"))).contains("--restart");
    }
}
