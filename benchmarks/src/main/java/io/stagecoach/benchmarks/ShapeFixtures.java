package io.stagecoach.benchmarks;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Makes the tables and files of each {@link Shape}, which go from one PostgreSQL database to another. */
final class ShapeFixtures {
    private static final String COPY = "\"$STAGECOACH\" copy ";
    private static final String LINES = " TO STDOUT (FORMAT csv, QUOTE e'\\x01', DELIMITER e'\\x02')";
    private static final int ROWS_A_FILE = 10;

    private final Endpoint from;
    private final Endpoint to;
    private final Path directory;
    private final int scale;

    ShapeFixtures(Endpoint from, Endpoint to, Path directory, int scale) {
        this.from = from;
        this.to = to;
        this.directory = directory;
        this.scale = scale;
    }

    /** The host and port at which the server is reached without delay. */
    String near() {
        return from.address();
    }

    Shape tenRows(String title, String address) {
        return copy(title, "ten", table("ten", "SELECT i AS id FROM generate_series(1, 10) AS i"), address);
    }

    Shape copy(String title, ShapedTable shaped, String address) {
        return copy(title, nameOf(shaped), table(nameOf(shaped), shaped.query(scale)), address);
    }

    /** The table copied, loaded from CSV and JSON Lines, and written to CSV. */
    List<Shape> everyWay(ShapedTable shaped) throws IOException, SQLException {
        String name = nameOf(shaped);
        String checksum = table(name, shaped.query(scale));
        String csv = name + ".csv";
        export("COPY " + name + " TO STDOUT (FORMAT csv, HEADER)", csv);
        export("COPY (SELECT row_to_json(t) FROM " + name + " t)" + LINES, name + ".jsonl");
        List<Shape> shapes = new ArrayList<>();
        shapes.add(copy(shaped.title() + ": table copy", name, checksum, near()));
        shapes.add(into(name, checksum, shaped.title() + ": from CSV", loadCsv(name, csv), load(name, csv)));
        shapes.add(into(
                name, checksum, shaped.title() + ": from JSON Lines", loadCsv(name, csv), load(name, name + ".jsonl")));
        if (shaped == ShapedTable.NULLS) {
            export("COPY (SELECT json_strip_nulls(row_to_json(t)) FROM " + name + " t)" + LINES, "sparse.jsonl");
            shapes.add(into(name, checksum, "sparse JSON Lines", loadCsv(name, csv), load(name, "sparse.jsonl")));
        }
        shapes.add(new Shape(
                shaped.title() + ": to CSV",
                from.psql("COPY " + name + " TO STDOUT (FORMAT csv, HEADER)") + " >out.csv",
                COPY + from.jdbc() + " out.csv --replace --tables " + name,
                new Check(
                        () -> empty(name),
                        loadCsv(name, "out.csv") + " && rm out.csv",
                        () -> to.checksum(name),
                        checksum)));
        return shapes;
    }

    /** Files of ten rows, loaded all or nothing and with {@code commitEvery}. */
    List<Shape> files(int count) throws IOException {
        String name = "files_" + count;
        String checksum = table(
                name,
                "SELECT i AS id, 'x' || i AS name FROM generate_series(0, " + (ROWS_A_FILE * count - 1) + ") AS i");
        Path folder = Files.createDirectories(directory.resolve(name));
        for (int file = 0; file < count; file++) {
            Files.writeString(
                    folder.resolve(file + ".csv"),
                    IntStream.range(ROWS_A_FILE * file, ROWS_A_FILE * (file + 1))
                            .mapToObj(id -> id + ",x" + id + "\n")
                            .collect(joining("", "id,name\n", "")));
        }
        Files.writeString(directory.resolve(name + ".yaml"), """
                commitEvery: 1s
                stages:
                  - {type: file-source, path: '%1$s/*.csv'}
                  - {type: jdbc-target, url: %2$s, table: %1$s}
                """.formatted(name, to.jdbc()));
        String title = String.format(Locale.ROOT, "%,d CSV files", count);
        String floor = "find " + name + " -type f -exec tail -qn+2 {} + | "
                + to.psql("COPY " + name + " FROM STDIN (FORMAT csv)");
        return List.of(
                into(name, checksum, title, floor, load(name, "'" + name + "/*.csv'")),
                into(name, checksum, title + ", `commitEvery: 1s`", floor, "\"$STAGECOACH\" run " + name + ".yaml"));
    }

    /** Tables of twenty rows with a primary key, which the target lacks. They have a schema of their own. */
    Shape tables(String title, int count, String address) {
        String schema = "many_" + count;
        from.database().execute("DROP SCHEMA IF EXISTS " + schema + " CASCADE", "CREATE SCHEMA " + schema);
        from.database()
                .execute(each(
                                count,
                                n -> ("CREATE TABLE %1$s.t%2$d (id int PRIMARY KEY, name text, day date);"
                                                + " INSERT INTO %1$s.t%2$d SELECT i, 'x' || %2$d, date '2020-01-01' + i"
                                                + " FROM generate_series(1, 20) AS i")
                                        .formatted(schema, n))
                        .toArray(String[]::new));
        String all = "(" + String.join(" UNION ALL ", each(count, n -> "TABLE " + schema + ".t" + n)) + ")";
        return new Shape(
                title,
                "pg_dump --no-owner --table '" + schema + ".*' "
                        + from.at(address).uri() + " | psql -Xq1 "
                        + to.at(address).uri(),
                COPY + from.at(address).jdbc() + " " + to.at(address).jdbc() + " --tables '" + schema + ".*' --schema "
                        + schema,
                new Check(
                        () -> to.database()
                                .execute("DROP SCHEMA IF EXISTS " + schema + " CASCADE", "CREATE SCHEMA " + schema),
                        "",
                        () -> to.checksum(all),
                        from.checksum(all)));
    }

    private static List<String> each(int count, IntFunction<String> text) {
        return IntStream.range(0, count).mapToObj(text).toList();
    }

    private Shape copy(String title, String name, String checksum, String address) {
        return into(
                name,
                checksum,
                title,
                from.at(address).psql("COPY " + name + " TO STDOUT (FORMAT binary)") + " | "
                        + to.at(address).psql("COPY " + name + " FROM STDIN (FORMAT binary)"),
                COPY + from.at(address).jdbc() + " " + to.at(address).jdbc() + " --append --tables " + name);
    }

    private Shape into(String name, String checksum, String title, String floor, String stagecoach) {
        return new Shape(title, floor, stagecoach, new Check(() -> empty(name), "", () -> to.checksum(name), checksum));
    }

    private void empty(String name) {
        to.database().execute("TRUNCATE " + name, "CHECKPOINT");
    }

    private String load(String name, String file) {
        return COPY + file + " " + to.jdbc() + " --append --tables " + name;
    }

    private String loadCsv(String name, String file) {
        return to.psql("COPY " + name + " FROM STDIN (FORMAT csv, HEADER)") + " <" + file;
    }

    /** Makes a table, and an empty one like it in the target. Returns the checksum of its rows. */
    private String table(String name, String query) {
        from.database()
                .execute("CREATE TABLE IF NOT EXISTS " + name + " AS " + query, "VACUUM (FREEZE, ANALYZE) " + name);
        to.database().execute("CREATE TABLE IF NOT EXISTS " + name + " AS " + query + " WITH NO DATA");
        return from.checksum(name);
    }

    private void export(String copy, String file) throws IOException, SQLException {
        Fixtures.export(from.database(), copy, directory.resolve(file));
    }

    private static String nameOf(ShapedTable shaped) {
        return "shaped_" + shaped.name().toLowerCase(Locale.ROOT);
    }
}
