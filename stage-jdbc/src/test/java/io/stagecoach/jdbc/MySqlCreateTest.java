package io.stagecoach.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import io.stagecoach.testservers.Servers;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class MySqlCreateTest extends CreateSuite {
    /** A type, then values that PostgreSQL has a place for, then after {@code !} those that it has not. */
    private static final String BUILT_IN = """
            tinyint # -128 # 127
            tinyint(1) # -128 # 2
            tinyint unsigned # 255
            smallint # -32768
            smallint(4) unsigned zerofill # 7 # 65535
            mediumint # -8388608
            mediumint unsigned # 16777215
            int # -2147483648
            int unsigned # 4294967295
            bigint # -9223372036854775808
            bigint unsigned # 18446744073709551615
            decimal(65,30) # -99999999999999999999999999999999999.999999999999999999999999999999
            decimal(6,2) unsigned zerofill # 1.5
            float # 3.402823e38 # 0.1 # 16777216 # 1.2345678
            float(7,4) # 999.9999 # -0.0001
            double # -1.7976931348623157e308 # 2.3e-308 # 0.30000000000000004
            double(16,2) unsigned # 12345678901234.56
            bit(1) # 1 # 0
            bit(64) # 18446744073709551615 # 5
            year # 0 # 1901 # 2155
            date # '1000-01-01' # '9999-12-31' # '0001-01-01' # ! # '0000-00-00' # '2020-00-15'
            time # '838:59:59' # '-838:59:59' # '24:00:00'
            time(6) # '-00:00:00.000001' # '23:59:59.999999'
            datetime # '2023-03-12 02:00:00' # ! # '0000-00-00 00:00:00'
            datetime(3) # '9999-12-31 23:59:59.999'
            timestamp(6) NULL # from_unixtime(1) # from_unixtime(2147483647.999999) # ! # 0
            char(3) CHARACTER SET latin1 COLLATE latin1_german1_ci # 'äß' # ''
            char(0) # ''
            varchar(4) COLLATE utf8mb4_bin # '😀 ' # ! # char(0)
            varchar(4) CHARACTER SET gbk # '中文'
            varchar(4) CHARACTER SET utf16 # '😀'
            tinytext CHARACTER SET utf8mb3 # repeat('中', 85)
            text # repeat('x', 65535)
            mediumtext # 'é'
            longtext # ''
            binary(3) # x'00ff' # x''
            varbinary(3) # x'00ff20'
            tinyblob # x'00'
            blob # x'5c'
            mediumblob # x''
            longblob # x'ff'
            enum('it''s','a\\\\b','','1','x,y','é') # 1 # 2 # 3 # 4 # 5 # 6
            set('a','b','2') # 'a,b' # '' # 4
            json # '{"a": [1.5, 18446744073709551615, "😀\\\\\\\\u0000"]}' # 'null'
            geometry # ST_GeomFromText('POINT(1 2)', 4326)
            point # point(0.1, -1e300)
            linestring # ST_GeomFromText('LINESTRING(0 0,1 1)')
            polygon # ST_GeomFromText('POLYGON((0 0,1 0,1 1,0 0))')
            multipoint # ST_GeomFromText('MULTIPOINT(0 0,1 1)')
            multilinestring # ST_GeomFromText('MULTILINESTRING((0 0,1 1))')
            multipolygon # ST_GeomFromText('MULTIPOLYGON(((0 0,1 0,1 1,0 0)))')
            geometrycollection # ST_GeomFromText('GEOMETRYCOLLECTION(POINT(0 0))')
            uuid # '123e4567-e89b-12d3-a456-426655440000'
            inet4 # '255.255.255.255'
            inet6 # '::ffff:1.2.3.4' # '2001:db8::1'
            """;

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

    private Samples builtIn(String table, boolean forPostgres) {
        boolean mariaDb = rows("SELECT version()").get(0).contains("MariaDB");
        Samples samples = new Samples();
        for (String line : BUILT_IN.lines().toList()) {
            List<String> parts = List.of(line.split(" # ", -1));
            if (mariaDb || !parts.get(0).matches("uuid|inet.")) {
                samples.add(
                        parts.get(0),
                        parts.stream()
                                .skip(1)
                                .takeWhile(value -> !(forPostgres && value.equals("!")))
                                .filter(value -> !value.equals("!"))
                                .toArray(String[]::new));
            }
        }
        db.execute(Stream.concat(Stream.of("SET sql_mode = 'STRICT_ALL_TABLES'"), Stream.of(samples.statements(table)))
                .toArray(String[]::new));
        return samples;
    }

    private List<String> contents(Samples samples, String table) {
        return samples.contents(
                db,
                table,
                (column, type) -> "hex(concat(" + column + (type.startsWith("float") ? " + 0e0" : "") + "))");
    }

    private List<String> declared(String table) {
        return db.rows("SELECT column_type, is_nullable, collation_name, column_key FROM information_schema.columns"
                + " WHERE table_schema = database() AND table_name = '" + table + "' ORDER BY ordinal_position");
    }

    @Test
    void everyBuiltInTypeSurvives() {
        Samples samples = builtIn("every", false);
        succeed(db.source("table", "every"), creating("every_copy"));
        assertThat(declared("every_copy")).isEqualTo(declared("every"));
        assertThat(contents(samples, "every_copy")).isEqualTo(contents(samples, "every"));
        assertThatThrownBy(() ->
                        execute("UPDATE every_copy SET c" + samples.types().indexOf("json") + " = '{'"))
                .hasRootCauseInstanceOf(SQLException.class);
    }

    @Test
    void everyBuiltInTypeComesBackFromPostgres() {
        Samples samples = builtIn("travels", true);
        execute("CREATE TABLE returned LIKE travels");
        succeed(db.source("table", "travels"), postgres.target("travels", "create", true));
        succeed(postgres.source("table", "travels"), db.target("returned"));
        assertThat(contents(samples, "returned")).isEqualTo(contents(samples, "travels"));
    }

    @Test
    void typesHaveTheirDocumentedLikenessInPostgres() {
        execute(
                "CREATE TABLE likeness (a tinyint(1), b bigint unsigned, c time(2), d datetime(3), e timestamp NULL, f bit(10), g json, h char(3), i year, twice int AS (a * 2))",
                "INSERT INTO likeness (a) VALUES (4)");
        succeed(db.source("table", "likeness"), postgres.target("likeness", "create", true));
        assertThat(
                        postgres.rows(
                                "SELECT format_type(atttypid, atttypmod) FROM pg_attribute WHERE attrelid = 'likeness'::regclass AND attnum > 0 ORDER BY attnum"))
                .containsExactly(
                        "smallint",
                        "numeric(20,0)",
                        "interval(2)",
                        "timestamp(3) without time zone",
                        "timestamp(0) with time zone",
                        "bit(10)",
                        "json",
                        "character varying(3)",
                        "smallint",
                        "integer");
        assertThat(postgres.rows("SELECT twice FROM likeness")).containsExactly("8");
    }

    @Test
    void labelsThatTheCatalogGarblesAndKeysOverAPrefixSurvive() {
        execute(
                "CREATE TABLE odd (k text, e enum('😀','😁') COLLATE utf8mb4_bin, PRIMARY KEY (k(10)))",
                "INSERT INTO odd VALUES ('key', 2)");
        succeed(db.source("table", "odd"), creating("odd_copy"));
        assertThat(rows("SELECT * FROM odd_copy")).containsExactly("key|😁");
    }

    @Test
    void collationThatTheServerLacksBecomesOneThatMergesNoKeys() {
        Batch batch = GivenRows.batch("k", "a", "A", "a ");
        Map<String, Object> declaration = Map.of(
                "system",
                "mysql",
                "type",
                "varchar(2)",
                "bytes",
                "8",
                "characterSet",
                "utf8mb4",
                "collation",
                "utf8mb4_of_the_future");
        Schema schema = Schema.of(new Field("k", Type.TEXT, false, declaration)).withKey(List.of("k"));
        succeed(GivenRows.of(batch.withColumns(schema, batch.columns())), creating("collated"));
        assertThat(declared("collated"))
                .singleElement()
                .asString()
                .startsWith("varchar(2)|NO|utf8mb4_")
                .endsWith("_bin|PRI");
    }
}
