package io.stagecoach.jdbc.writing;

import io.stagecoach.api.Field;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableColumn;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The rules for loading one table through several connections. They all flush before any commits, so one that waited for
 * another's rows would be in a deadlock that the server can't see.
 */
record SeveralWriters(Intake intake, Table table) {
    /** Fails before any row is read if one writer could ever wait for another. */
    void check(Session session) throws SQLException {
        TargetConfig config = intake.config();
        if (config.before().isPresent()
                || config.after().isPresent()
                || config.replace().isPresent()) {
            throw refuse("`before`, `after` and `replace` need the whole load in one transaction");
        }
        if (table.has(Table.Trait.INSERT_ONLY)
                || table.has(Table.Trait.SELF_REFERENCE)
                || session.catalog().hasOwnTriggers(table)) {
            throw refuse("a row of " + table.name()
                    + " may depend on others, through a trigger, rule, view or foreign key to itself");
        }
        List<String> keys = intake.keys(table);
        boolean changes = !keys.isEmpty() && !config.operation().equals(Optional.of(Operation.INSERT));
        Optional<String> obstacle = session.dialect().locks(session).obstacleToSeveralWriters(table, changes);
        if (obstacle.isPresent()) {
            throw refuse(obstacle.get());
        }
        if (changes && !Set.copyOf(keys).equals(Set.copyOf(table.key()))) {
            throw refuse(
                    "changes must find their rows by the table's primary key. If there are none, set `operation: insert`");
        }
        if (!table.key().isEmpty() && comparableKey().isEmpty()) {
            throw refuse("the primary key of " + table.name()
                    + " has no integer, UUID, date or text column to divide the rows by");
        }
    }

    /** The fields that fill the key; none if the table has no key or makes it up itself. */
    List<Field> divideBy() {
        Schema fields = intake.load().dataset().schema();
        List<Field> key = comparableKey().stream()
                .map(column -> Field.of(fieldOf(column.name()), column.type()))
                .toList();
        return fields.isKnown() && key.stream().allMatch(field -> fields.indexOf(field.name()) < 0) ? List.of() : key;
    }

    private String fieldOf(String column) {
        return intake.config()
                .keys()
                .flatMap(keys -> IntStream.range(0, keys.own().size())
                        .filter(index -> keys.other().get(index).equalsIgnoreCase(column))
                        .mapToObj(keys.own()::get)
                        .findFirst())
                .orElse(column);
    }

    /** The key's columns whose values the server takes as equal only if they are the same here: none is rounded or padded. */
    private List<TableColumn> comparableKey() {
        return table.columns().stream()
                .filter(column -> table.key().contains(column.name()))
                .filter(column -> column.type().kind() == Type.Kind.TEXT
                        ? column.declared().equals("text") || column.declared().startsWith("character varying")
                        : Set.of(Type.Kind.INTEGER, Type.Kind.UUID, Type.Kind.DATE)
                                .contains(column.type().kind()))
                .toList();
    }

    private static StageException refuse(String reason) {
        return new StageException("writers-refused", "`writers` must be 1 here: " + reason + ".").atOption("writers");
    }
}
