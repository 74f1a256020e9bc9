package io.stagecoach.examples.greenplum;

import static java.util.stream.Collectors.joining;

import io.stagecoach.api.Row;
import io.stagecoach.api.StageException;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** The statement that applies a row, and the fields that fill its parameters. */
record Change(String sql, List<String> parameters) {
    static Change of(Row row, String table, List<String> keys) {
        List<String> fields = List.copyOf(row.toMap().keySet());
        return switch (row.operation()) {
            case INSERT ->
                new Change(
                        "insert into " + table + " (" + each(fields, "", ", ") + ") values ("
                                + String.join(", ", Collections.nCopies(fields.size(), "?")) + ")",
                        fields);
            case UPDATE -> {
                // Setting a distribution key, even to its own value, moves the row between segments.
                List<String> others =
                        fields.stream().filter(field -> !keys.contains(field)).toList();
                List<String> set = others.isEmpty() ? keys : others;
                yield new Change(
                        "update " + table + " set " + each(set, " = ?", ", ") + where(keys),
                        Stream.concat(set.stream(), keys.stream()).toList());
            }
            case DELETE -> new Change("delete from " + table + where(keys), keys);
            case UPSERT -> throw new StageException("no-upsert", "this target inserts, updates and deletes only");
        };
    }

    private static String where(List<String> keys) {
        if (keys.isEmpty()) {
            throw new StageException("no-keys", "updates and deletes need the option \"keys\"");
        }
        return " where " + each(keys, " = ?", " and ");
    }

    private static String each(List<String> fields, String suffix, String separator) {
        return fields.stream().map(field -> Greenplum.quote(field) + suffix).collect(joining(separator));
    }

    /** Sends values as untyped text, which the server reads as each column's type. */
    void bind(Row row, PreparedStatement statement) throws SQLException {
        for (int index = 0; index < parameters.size(); index++) {
            if (row.get(parameters.get(index)) instanceof byte[] bytes) {
                statement.setBytes(index + 1, bytes);
            } else {
                statement.setObject(index + 1, row.getString(parameters.get(index)), Types.OTHER);
            }
        }
    }
}
