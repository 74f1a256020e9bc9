package io.stagecoach.datax;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Translates the writers of databases. */
final class DatabaseWriter {
    private static final List<String> GREENPLUM = List.of("gpdbwriter", "greenplumwriter");
    static final List<String> NAMES = List.of(
            "mysqlwriter",
            "postgresqlwriter",
            "rdbmswriter",
            "oraclewriter",
            "sqlserverwriter",
            "gpdbwriter",
            "greenplumwriter");

    private final String name;
    private final Section writer;
    private final Times times;
    private final List<Map.Entry<Server, String>> tables = new ArrayList<>();

    DatabaseWriter(String name, Section writer, Times times) {
        this.name = name;
        this.writer = writer;
        this.times = times;
        writer.accept(
                "username",
                "password",
                "session",
                "column",
                "preSql",
                "postSql",
                "writeMode",
                "emptyAsNull",
                "batchSize",
                "batchByteSize");
        if (GREENPLUM.contains(name)) {
            writer.accept("copy_queue_size", "num_copy_processor", "num_copy_writer", "max_csv_line_size");
            if (writer.number("segment_reject_limit").orElse(0L) > 0) {
                writer.note(
                        "segment_reject_limit",
                        "has no effect: the rows that Greenplum refuses are dirty, and count towards \"errorLimit\"");
            }
        }
        for (Section connection : writer.sections("connection")) {
            Server server = new Server(writer, connection, times);
            List<String> names = TableNames.of(connection);
            if (names.isEmpty()) {
                connection.missing("table");
            }
            if (!server.fallbackUrls().isEmpty()) {
                connection.refuse("jdbcUrl", "is one URL");
            }
            names.forEach(table -> tables.add(Map.entry(server, table)));
        }
        if (writer.items("connection").isEmpty()) {
            writer.missing("connection");
        }
    }

    int tableCount() {
        return tables.size();
    }

    /** One for each table. */
    List<Draft> stages() {
        if (writer.words("column").isEmpty()) {
            writer.missing("column");
        }
        return tables.stream()
                .map(table -> stage(table.getKey(), table.getValue()))
                .toList();
    }

    private Draft stage(Server server, String table) {
        return server.stage(GREENPLUM.contains(name) ? "greenplum-target" : "jdbc-target")
                .with("table", table.replaceAll("\\[([^]]*)]", "\"$1\""))
                .with("columns", columns())
                .with("onDuplicate", onDuplicate())
                .with("coerce", coerce(server))
                .with("session", server.session(true))
                .with("before", script("preSql", table))
                .with("afterCommit", script("postSql", table));
    }

    /** DataX joins the entries with commas, so one entry may list several columns. */
    private List<String> columns() {
        return writer.words("column").stream()
                .flatMap(entry -> entry.matches("`[^`]*`|\"[^\"]*\"") ? Stream.of(entry) : Stream.of(entry.split(",")))
                .map(column -> TableNames.unquoted(column.strip()))
                .toList();
    }

    private Optional<String> onDuplicate() {
        String mode = writer.word("writeMode")
                .orElse("insert")
                .toLowerCase(Locale.ROOT)
                .replaceAll("\\s+", " ");
        if (mode.equals("insert")) {
            return Optional.empty();
        } else if (!name.equals("mysqlwriter")) {
            writer.refuse("writeMode", "can only be insert");
        } else if (mode.equals("insert ignore")) {
            return Optional.of("skip");
        } else if (mode.equals("replace")) {
            return Optional.of(mode);
        } else if (mode.matches("update ?(\\(.*\\))?")) {
            return Optional.of("update");
        } else {
            writer.refuse("writeMode", "is one of insert, insert ignore, replace and update");
        }
        return Optional.empty();
    }

    private Object coerce(Server server) {
        Map<String, Object> rules = new LinkedHashMap<>();
        if (!server.zone().equals(times.rowZone())) {
            rules.put("timeZone", server.zone().getId());
        }
        if (!times.forReading().isEmpty()) {
            rules.put("text", times.forReading());
        }
        if (server.isMysql()) {
            rules.put("round", true);
        }
        if (!writer.flag("emptyAsNull", true)) {
            rules.put("emptyAsNull", false);
        }
        return rules.isEmpty() ? true : rules;
    }

    private Optional<String> script(String member, String table) {
        // A statement may end in a comment, which would swallow a semicolon on its line.
        return writer.words(member).stream()
                .map(statement -> statement.replace("@table", table))
                .reduce((script, next) ->
                        script + (script.contains("--") || script.contains("#") ? "\n;\n" : ";\n") + next);
    }
}
