package io.stagecoach.benchmarks;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Function;

/** The columns of a benchmark table, and the SQL that creates, fills and checks it. */
enum Layout {
    ORDERS,
    /** The same with texts that come round again, so that a stage can make the rows at next to no cost. */
    REPEATING_ORDERS,
    DOCUMENTS;

    List<Column> columns() {
        return switch (this) {
            case ORDERS ->
                List.of(
                        new Column("id", "bigint", "id"),
                        new Column("customer_id", "integer", "n * 7919 % 100000"),
                        new Column("status", "varchar(16)", "(ARRAY['new', 'paid', 'shipped', 'returned'])[1 + n % 4]"),
                        new Column("amount", "numeric(12,2)", "n * 104729 % 10000000 / 100.0"),
                        new Column("ratio", "double precision", "(n * 15485863 % 1000003)::float8 / 1000003"),
                        new Column("ok", "boolean", "n % 3 <> 0"),
                        new Column("created_at", "timestamp", "timestamp '2020-01-01' + n * interval '7 seconds'"),
                        new Column("ship_date", "date", "date '2020-01-01' + (n % 2000)::integer"),
                        new Column("name", "text", "left(md5(n::text), 20)"),
                        new Column(
                                "note",
                                "text",
                                "CASE WHEN n % 10 <> 0 THEN left(md5('a' || n) || md5('b' || n), 60) END"));
            case REPEATING_ORDERS ->
                ORDERS.columns().stream()
                        .map(column -> new Column(
                                column.name(),
                                column.type(),
                                column.value()
                                        .replace("n::text", "(n % 1000)::text")
                                        .replace("|| n)", "|| n % 1000)")))
                        .toList();
            case DOCUMENTS ->
                List.of(new Column("id", "bigint", "id"), new Column("body", "text", "repeat(md5(n::text), 32768)"));
        };
    }

    /** @param constraints each with a comma before it */
    String create(String table, String constraints) {
        return "CREATE TABLE " + table + " (" + list(column -> column.name() + " " + column.type()) + constraints + ")";
    }

    String createInMysql(String table, String constraints) {
        return "CREATE TABLE " + table + " (" + list(column -> column.name() + " " + column.mysqlType()) + constraints
                + ")";
    }

    /**
     * Adds a row for each {@code i} from 1 to {@code rows}.
     *
     * @param id the row's key, as an expression of {@code i}
     * @param version rows of the same key and version are the same; another version differs in every column
     * @param more expressions of {@code i} for further columns, each with a comma before it
     */
    String fill(String table, long rows, String id, int version, String more) {
        return "INSERT INTO " + table + " SELECT " + list(Column::value) + more + " FROM (SELECT i, " + id + " AS id, ("
                + id + ") + " + version + " AS n FROM generate_series(1::bigint, " + rows + ") AS i) AS numbers";
    }

    String names() {
        return list(Column::name);
    }

    String insert(String table) {
        return "INSERT INTO " + table + " VALUES (" + list(column -> "?") + ")";
    }

    /** Booleans are spelled out, because not every tool reads {@code t} and {@code f}. */
    String exportCsv(String table) {
        return "COPY (SELECT " + list(column -> column.name() + (column.type().equals("boolean") ? "::text" : ""))
                + " FROM " + table + ") TO STDOUT WITH (FORMAT csv, HEADER)";
    }

    /** A query for one value that depends on every field of every row, but not on the order of the rows. */
    String checksum(String table) {
        return checksum(list(Column::exactForm), table);
    }

    static String checksum(String fields, String table) {
        return "SELECT count(*) || ' rows, checksum ' || coalesce(sum(('x' || left(md5(ROW(" + fields
                + ")::text), 15))::bit(60)::bigint), 0) FROM " + table;
    }

    String checksumInMysql(String table) {
        return "SELECT concat(count(*), ' rows, checksum ', coalesce(sum(CAST(conv(left(md5(concat_ws('|', "
                + list(column -> "coalesce(CAST(" + column.name() + " AS char), 'NULL')")
                + ")), 15), 16, 10) AS unsigned)), 0)) FROM " + table;
    }

    private String list(Function<Column, String> item) {
        return columns().stream().map(item).collect(joining(", "));
    }

    /** A column whose {@code value} is a PostgreSQL expression of the key {@code id} and a number {@code n}. */
    record Column(String name, String type, String value) {
        private String mysqlType() {
            return type.equals("timestamp") ? "datetime" : type;
        }

        /** Server versions print the same float differently, so its bits are compared. */
        private String exactForm() {
            return type.equals("double precision") ? "encode(float8send(" + name + "), 'hex')" : name;
        }
    }
}
