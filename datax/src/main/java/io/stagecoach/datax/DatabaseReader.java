package io.stagecoach.datax;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Translates the readers of databases. */
final class DatabaseReader {
    static final List<String> NAMES =
            List.of("mysqlreader", "postgresqlreader", "rdbmsreader", "oraclereader", "sqlserverreader");

    private final Section reader;
    private final Times times;
    private final Speed speed;
    private final List<Part> parts = new ArrayList<>();

    /** A table, or else a query. */
    private record Part(Server server, String text, boolean isTable) {}

    DatabaseReader(Section reader, Times times, Speed speed) {
        this.reader = reader;
        this.times = times;
        this.speed = speed;
        reader.accept("username", "password", "session", "column", "where", "splitPk", "splitFactor", "fetchSize");
        for (Section connection : reader.sections("connection")) {
            add(connection);
        }
        if (reader.items("connection").isEmpty()) {
            reader.missing("connection");
        }
        if (parts.stream().map(Part::isTable).distinct().count() > 1) {
            reader.refuse("connection", "has both \"table\" and \"querySql\"");
        }
        if (parts.stream().map(part -> part.server().zone()).distinct().count() > 1) {
            reader.refuse("connection", "has URLs that differ in their serverTimezone");
        }
        for (String outranked : List.of("where", "splitPk")) {
            if (reader.word(outranked).isPresent() && parts.stream().noneMatch(Part::isTable)) {
                reader.note(outranked, "has no effect beside \"querySql\", as in DataX");
            }
        }
    }

    private void add(Section connection) {
        Server server = new Server(reader, connection, times);
        times.readIn(server.zone());
        int before = parts.size();
        TableNames.of(connection).forEach(table -> parts.add(new Part(server, table, true)));
        connection.words("querySql").forEach(query -> parts.add(new Part(server, query, false)));
        if (parts.size() == before) {
            connection.missing("table");
        }
    }

    /** @param apart whether each table needs a stage of its own */
    List<Draft> stages(boolean apart) {
        List<Draft> stages = new ArrayList<>();
        for (int from = 0; from < parts.size(); ) {
            Part first = parts.get(from++);
            Set<String> tables = new LinkedHashSet<>(List.of(first.text()));
            while (!apart
                    && from < parts.size()
                    && goTogether(first, parts.get(from))
                    && tables.add(parts.get(from).text())) {
                from++;
            }
            Draft stage = first.server()
                    .stage("jdbc-source")
                    .with("fallbackUrls", first.server().fallbackUrls());
            if (!first.isTable()) {
                stage.with("query", first.text());
            } else if (TableNames.isName(first.text())) {
                chooseTables(stage, List.copyOf(tables));
            } else {
                stage.with(
                        "query",
                        "SELECT " + selectList() + " FROM " + first.text()
                                + reader.word("where")
                                        .map(where -> " WHERE (" + where + ")")
                                        .orElse(""));
            }
            stages.add(stage.with("session", first.server().session(false))
                    .when(first.server().isMysql(), "nullZeroDates"));
        }
        return stages;
    }

    private static boolean goTogether(Part first, Part next) {
        return first.server().equals(next.server())
                && Stream.of(first, next).allMatch(part -> part.isTable() && TableNames.isName(part.text()));
    }

    private void chooseTables(Draft stage, List<String> tables) {
        stage.with(tables.size() == 1 ? "table" : "tables", tables.size() == 1 ? tables.get(0) : tables)
                .with("select", Optional.of(selectList()).filter(list -> !list.equals("*")))
                .with("where", reader.word("where").map(where -> where.replaceFirst("[;；]$", "")));
        Optional<String> key = reader.word("splitPk").filter(name -> !name.equalsIgnoreCase("rowid"));
        int splits = key.isEmpty() ? 1 : (speed.channels() + parts.size() - 1) / parts.size();
        if (splits > 1) {
            stage.with("splitBy", key.map(TableNames::unquoted));
        }
        // Undivided, a table's rows keep their order.
        if (speed.channels() > 1) {
            stage.with("splits", splits);
        }
    }

    private String selectList() {
        List<String> columns = reader.words("column");
        if (columns.isEmpty()) {
            reader.missing("column");
        } else if (columns.size() > 1 && columns.contains("*")) {
            reader.refuse("column", "has other entries beside \"*\"");
        }
        return String.join(", ", columns);
    }
}
