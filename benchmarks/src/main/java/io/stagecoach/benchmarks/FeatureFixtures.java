package io.stagecoach.benchmarks;

import static io.stagecoach.benchmarks.Endpoint.quoted;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.stagecoach.benchmarks.Feature.Case;
import io.stagecoach.testservers.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Makes the cases of {@link Features} at one size. Each leaves its rows in the table {@code loaded}. */
final class FeatureFixtures {
    /** The folder of exported files. */
    static final String OUTPUT = "exported";

    private static final String SOURCE = "{type: jdbc-source, connection: postgresql, table: ORDERS}\n";
    private static final String TARGET = "{type: jdbc-target, connection: postgresql, table: loaded%s}";
    private static final String INTO_TABLE = TARGET.formatted("");
    private static final String LOAD_CSV = "COPY loaded FROM STDIN (FORMAT csv, HEADER)";
    private static final String DROP = "DROP TABLE IF EXISTS loaded";

    private final Bench bench;
    private final Fixtures fixtures;
    private final Endpoint server;
    private final long rows;
    private final String orders;

    FeatureFixtures(Bench bench, Fixtures fixtures, long rows) {
        this.bench = bench;
        this.fixtures = fixtures;
        this.server = new Endpoint(bench.databases().postgresql());
        this.rows = rows;
        this.orders = fixtures.plainTable(Layout.ORDERS, rows);
    }

    static String fileName(String name, String format, String compression) {
        return name + "." + format + (compression.isEmpty() ? "" : compression.equals("gzip") ? ".gz" : ".bz2");
    }

    FeatureJobs jobs() {
        return new FeatureJobs(bench.databases(), bench.directory(), orders);
    }

    Case reading(String options) {
        return into("{type: jdbc-source, connection: postgresql, " + options + "}\n", "TABLE ORDERS");
    }

    /** @param stages one on each line */
    Case steps(String stages, String result) {
        return into(SOURCE + stages + "\n", result);
    }

    Case steps(String stages, String side, String result) {
        return steps(stages.replace("SIDE", side), result.replace("SIDE", side));
    }

    String indexedSide(String name, String query, String key) {
        String table = orders + "_" + name;
        fixtures.generate(
                table, named("CREATE TABLE " + table + " AS " + query), "CREATE INDEX ON " + table + " (" + key + ")");
        return table;
    }

    Case withSide(String stage, Step step) {
        fixtures.generate(step.sideTable(orders), step.createSide(orders));
        return withSide(stage, step.sideTable(orders), step.result(orders));
    }

    /** Each name among a thousand, of which one is a letter away or none is near. */
    Case fuzzyMatch() {
        server.database().execute("CREATE EXTENSION IF NOT EXISTS fuzzystrmatch");
        String side = indexedSide(
                "names", "SELECT left(md5(i::text), 19) AS known FROM generate_series(1, 1000) AS i", "known");
        return withSide(
                "fuzzy-match, keys: {name: known}, max: 3",
                side,
                "SELECT o.*, match, measure FROM ORDERS o LEFT JOIN LATERAL (SELECT known AS match,"
                        + " levenshtein_less_equal(name, known, 3) AS measure FROM " + side
                        + " WHERE levenshtein_less_equal(name, known, 3) <= 3 ORDER BY 2 LIMIT 1) AS nearest ON true");
    }

    Case generator() {
        return into(
                "{type: generator, rows: " + rows
                        + ", fields: {kind: {value: test}, n: {type: integer, value: '7'}}}\n",
                "SELECT 'test'::text AS kind, 7 AS n FROM generate_series(1, " + rows + ")");
    }

    /** The floor is a script of the same statements. */
    Case statementForEachRow() {
        String script = "COPY (SELECT format('INSERT INTO loaded VALUES (%s, %L);', id, name) FROM ORDERS) TO STDOUT";
        return new Case(
                psql(script) + " | " + server.psql() + " -1 -f -",
                pipeline(SOURCE + "{type: sql, connection: postgresql, statement: 'INSERT INTO loaded VALUES (?, ?)',"
                        + " parameters: [id, name]}\n{type: discard}"),
                "",
                check("SELECT id, name FROM ORDERS", ""));
    }

    Case create() {
        String create = Layout.ORDERS.create("loaded", ", PRIMARY KEY (id)");
        return new Case(
                copyOut("TABLE ORDERS") + " | " + psql(create, "COPY loaded FROM STDIN (FORMAT binary)"),
                pipeline(SOURCE + TARGET.formatted(", create: true")),
                "",
                new Check(
                        () -> server.database().execute(DROP, "CHECKPOINT"),
                        "",
                        () -> server.checksum("loaded"),
                        server.checksum(orders)));
    }

    /**
     * The rows {@code n} meet a keyed table of twice as many rows {@code old}, which holds each of their keys.
     *
     * @param statements what the floor runs once it has loaded {@code n}
     */
    Case changes(String option, String result, String... statements) {
        String old = orders + "_old";
        fixtures.generate(old, Layout.ORDERS.create(old, ""), Layout.ORDERS.fill(old, 2 * rows, "i", 1, ""));
        List<String> floor = new ArrayList<>(
                List.of("CREATE TEMP TABLE n (LIKE loaded)", "COPY n FROM STDIN (FORMAT binary)", "ANALYZE n"));
        floor.addAll(List.of(statements));
        return new Case(
                copyOut("TABLE ORDERS") + " | " + psql(floor.toArray(String[]::new)),
                pipeline(SOURCE + TARGET.formatted(", " + option)),
                "",
                new Check(
                        () -> server.database()
                                .execute(
                                        DROP,
                                        "CREATE TABLE loaded AS TABLE " + old,
                                        "ALTER TABLE loaded ADD PRIMARY KEY (id)",
                                        "VACUUM ANALYZE loaded",
                                        "CHECKPOINT"),
                        "",
                        () -> server.checksum("loaded"),
                        server.checksum(
                                "(WITH n AS (TABLE " + orders + "), old AS (TABLE " + old + ") " + result + ")")));
    }

    Case fromMysql() throws SQLException {
        fixtures.copyToMysql(Layout.ORDERS, orders);
        return new Case(
                mysql("SELECT * FROM " + orders) + " | " + psql("COPY loaded FROM STDIN (NULL 'NULL')"),
                pipeline("{type: jdbc-source, connection: mysql, table: ORDERS}\n" + INTO_TABLE),
                "",
                check("TABLE ORDERS", ""));
    }

    Case toMysql() throws SQLException {
        Database mysql = fixtures.copyToMysql(Layout.ORDERS, orders);
        return new Case(
                psql("COPY (SELECT " + Layout.ORDERS.names().replace("ok", "ok::int") + " FROM ORDERS) TO STDOUT")
                        + " | " + mysql("LOAD DATA LOCAL INFILE '/dev/stdin' INTO TABLE loaded"),
                pipeline(SOURCE + "{type: jdbc-target, connection: mysql, table: loaded}"),
                "",
                new Check(
                        () -> mysql.execute(DROP, Layout.ORDERS.createInMysql("loaded", "")),
                        "",
                        () -> requireNonNull(mysql.value(Layout.ORDERS.checksumInMysql("loaded"))),
                        requireNonNull(mysql.value(Layout.ORDERS.checksumInMysql(orders)))));
    }

    /** psql reads no JSON, so the floor of that is the same rows from CSV. */
    Case fromFile(String format, String compression) throws IOException, InterruptedException {
        String csv = input("csv", compression);
        return new Case(
                compression.isEmpty()
                        ? psql(LOAD_CSV) + " <" + csv
                        : compression + " -dc " + csv + " | " + psql(LOAD_CSV),
                pipeline("{type: file-source, path: '" + bench.directory().resolve(input(format, compression)) + "'}\n"
                        + INTO_TABLE),
                "",
                check("TABLE ORDERS", ""));
    }

    /** JSON is read back by Stagecoach, whose reader {@link #fromFile} holds to the server's spelling. */
    Case toFile(String format, String compression) throws IOException {
        Files.createDirectories(bench.directory().resolve(OUTPUT));
        String file = OUTPUT + "/" + fileName("out", format, compression);
        String readBack = format.equals("csv")
                ? (compression.isEmpty() ? "cat " : compression + " -dc ") + OUTPUT + "/* | " + psql(LOAD_CSV)
                : "\"$STAGECOACH\" copy " + file + " " + server.jdbc() + " --append --tables loaded";
        return new Case(
                export(format.equals("csv") ? "csv" : "jsonl", compression) + " >" + file,
                pipeline(SOURCE + "{type: file-target, path: '"
                        + bench.directory().resolve(file) + "'}"),
                "",
                check("TABLE ORDERS", readBack + " && rm " + OUTPUT + "/*"));
    }

    private String input(String format, String compression) throws IOException, InterruptedException {
        Path file = bench.directory().resolve(fileName(orders, format, compression));
        if (!Files.exists(file)
                && new Trials(bench)
                                .shell(export(format, compression) + " >" + file.getFileName())
                                .run()
                        instanceof Outcome.Failed) {
            throw new IOException("can't write " + file);
        }
        return file.getFileName().toString();
    }

    private String export(String format, String compression) {
        String text = format.equals("csv")
                ? psql(Layout.ORDERS.exportCsv(orders))
                : psql("COPY (SELECT row_to_json(whole) FROM ORDERS AS whole) TO STDOUT");
        return text
                + (format.equals("json") ? " | sed '1s/^/[/; $!s/$/,/; $s/$/]/'" : "")
                + (compression.isEmpty() ? "" : " | " + compression);
    }

    private Case withSide(String stage, String side, String result) {
        return into(
                "{id: side, type: jdbc-source, connection: postgresql, table: " + side + "}\n" + SOURCE
                        + "{with: side, type: " + stage + "}\n",
                result);
    }

    /** In the floor, the server does the stages' work as the query {@code result}. */
    private Case into(String stages, String result) {
        return new Case(
                copyOut(result) + " | " + psql("COPY loaded FROM STDIN (FORMAT binary)"),
                pipeline(stages + INTO_TABLE),
                "",
                check(result, ""));
    }

    private Check check(String result, String afterwards) {
        return new Check(
                () -> server.database()
                        .execute(DROP, named("CREATE TABLE loaded AS " + result + " WITH NO DATA"), "CHECKPOINT"),
                afterwards,
                () -> server.checksum("loaded"),
                server.checksum(named("(" + result + ")")));
    }

    private String pipeline(String stages) {
        return "connections:\n" + connection("postgresql", server.database())
                + (stages.contains("connection: mysql")
                        ? connection("mysql", bench.databases().mysql())
                        : "")
                + named(stages)
                        .lines()
                        .filter(line -> !line.isEmpty())
                        .collect(joining("\n  - ", "stages:\n  - ", "\n"));
    }

    private static String connection(String name, Database database) {
        return "  %s: {url: '%s', user: '%s', password: '%s'}\n"
                .formatted(name, database.url(), database.user(), database.password());
    }

    private String copyOut(String query) {
        return psql("COPY (" + query + ") TO STDOUT (FORMAT binary)");
    }

    private String psql(String... statements) {
        return named(server.psql(statements));
    }

    private String mysql(String statement) {
        Database database = bench.databases().mysql();
        return "MYSQL_PWD=%s mysql --no-defaults --local-infile -BNq -h %s -P %d -u %s %s -e %s"
                .formatted(
                        quoted(database.password()),
                        database.host(),
                        database.port(),
                        quoted(database.user()),
                        database.name(),
                        quoted(statement));
    }

    private String named(String text) {
        return text.replace("ORDERS", orders);
    }
}
