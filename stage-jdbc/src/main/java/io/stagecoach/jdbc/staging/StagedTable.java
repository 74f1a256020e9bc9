package io.stagecoach.jdbc.staging;

import static java.util.Objects.requireNonNull;

import io.stagecoach.jdbc.dialect.SqlSyntax;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableColumn;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The table that staged rows are bound for, and what follows from its constraints. In SQL it has the alias {@code t},
 * and the staged rows have {@code s}.
 *
 * @param key the columns by which changes find their rows; for inserts alone, those of a unique key, or none
 */
record StagedTable(Table table, List<String> key, Constraints constraints, Cluster cluster, SqlSyntax syntax) {
    /** The columns that a row can give a value. */
    List<TableColumn> columns() {
        return table.columns().stream()
                .filter(column -> column.filling() != TableColumn.Filling.GENERATED)
                .toList();
    }

    /** Those that decide whether an insert is refused. NULLs are found before they are sent, unless triggers run. */
    List<TableColumn> constrainedColumns() {
        Set<String> named = new HashSet<>(key);
        constraints.rules().forEach(rule -> named.addAll(rule.columns()));
        return columns().stream()
                .filter(column ->
                        named.contains(column.name()) || (!column.nullable() && table.has(Table.Trait.TRIGGERS)))
                .toList();
    }

    Constraints.Attribute attribute(TableColumn column) {
        return requireNonNull(constraints.attributes().get(column.name()));
    }

    String quote(String column) {
        return syntax.quote(column);
    }

    String name() {
        return syntax.quote(table.name());
    }

    /** The key's columns under an alias, with commas between. */
    String keyOf(String alias) {
        return key.stream().map(column -> alias + "." + quote(column)).collect(Collectors.joining(", "));
    }

    /** Says that the staged row has the key of the row with this alias. */
    String sameKey(String alias) {
        return key.stream()
                .map(column -> alias + "." + quote(column) + " = s." + quote(column))
                .collect(Collectors.joining(" AND "));
    }

    /** Whether rows with these columns can only collide if their keys are equal. */
    boolean collidesOnlyByKey(List<TableColumn> given) {
        return constraints.uniques().stream()
                .allMatch(unique -> coversKey(unique)
                        || (!unique.columns().contains("")
                                && given.stream()
                                        .noneMatch(column -> unique.columns().contains(column.name()))));
    }

    boolean mayCollideByKey() {
        return constraints.uniques().stream().anyMatch(this::coversKey);
    }

    private boolean coversKey(Constraints.Unique unique) {
        return unique.plain() && !key.isEmpty() && unique.columns().containsAll(key);
    }

    /** The index that keeps the key unique across all of the table, if there is one. */
    Optional<Constraints.Unique> uniqueKey() {
        List<String> partitionedBy = cluster.fixedPartitionColumns();
        boolean whole = partitionedBy.isEmpty() ? constraints.uniqueAcrossChildren() : key.containsAll(partitionedBy);
        return constraints.uniques().stream()
                .filter(unique -> whole && unique.own() && coversKey(unique) && key.containsAll(unique.columns()))
                .findFirst();
    }

    /** Whether only a change's key and fields, and never its other values, can have it refused. */
    boolean takesAnyValue() {
        return !constraints.computes()
                && !table.has(Table.Trait.TRIGGERS)
                && (!constraints.hasChildren() || uniqueKey().isPresent())
                && constraints.rules().stream().allMatch(rule -> key.containsAll(rule.columns()));
    }

    /** The columns whose change may have to move a row to another partition by a delete and an insert. */
    List<String> movingColumns() {
        return cluster.fixedPartitionColumns().stream()
                .filter(column -> !key.contains(column))
                .toList();
    }
}
