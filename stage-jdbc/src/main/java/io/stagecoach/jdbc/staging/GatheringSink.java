package io.stagecoach.jdbc.staging;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.Columns;
import io.stagecoach.jdbc.dialect.RowSink;
import io.stagecoach.jdbc.dialect.Rows;
import io.stagecoach.jdbc.dialect.TableColumn;
import io.stagecoach.jdbc.postgres.CopyRows;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Copies rows into the staging table, each with its number, shape and operation. */
final class GatheringSink implements RowSink {
    private final RowSink copy;
    private final Map<String, Integer> places = new HashMap<>();
    private final List<TableColumn> kept;
    private final Set<String> keptNames = new HashSet<>();
    private final KeyCensus census;
    private final Shapes shapes = new Shapes();
    private long first = Long.MAX_VALUE;
    private long end;
    private @Nullable Rows given;
    private @Nullable Rows marked;

    /** What was sent. It may include rows that were rolled back. */
    record Gathered(Round all, Shapes shapes, List<TableColumn> columns, boolean distinctKeys) {}

    /** @param kept the columns that are copied */
    GatheringSink(RowSink copy, StagedTable target, List<TableColumn> kept) {
        this.copy = copy;
        this.kept = kept;
        kept.forEach(column -> keptNames.add(column.name()));
        this.census = new KeyCensus(target);
        target.table().columns().forEach(column -> places.put(column.name(), places.size()));
    }

    @Override
    public void send(Rows rows, int from, int to) throws SQLException {
        copy.send(marked(rows), from, to);
    }

    @Override
    public void tryOut(Rows rows, int from, int to) throws SQLException {
        copy.tryOut(marked(rows), from, to);
    }

    @SuppressWarnings("ReferenceEquality")
    private Rows marked(Rows rows) {
        // A search for a bad row sends parts of the same rows many times.
        if (marked == null || rows != given) {
            given = rows;
            marked = mark(rows);
        }
        return marked;
    }

    @Override
    public void finish() throws SQLException {
        copy.finish();
    }

    @Override
    public boolean streams() {
        return true;
    }

    Gathered gathered() {
        return new Gathered(
                new Round(0, shapes.operations(), first, end, false), shapes, kept, census.provesDistinct());
    }

    private Rows mark(Rows rows) {
        first = Math.min(first, rows.first());
        end = Math.max(end, rows.first() + rows.size());
        census.add(rows);
        ColumnBuilder numbers = new ColumnBuilder(Type.BIGINT, rows.size());
        ColumnBuilder shapeNumbers = new ColumnBuilder(Type.INTEGER, rows.size());
        ColumnBuilder operations = new ColumnBuilder(Type.SMALLINT, rows.size());
        boolean complete = !rows.hasAbsent();
        int shape = 0;
        for (int row = 0; row < rows.size(); row++) {
            Operation operation = rows.operation(row);
            if (row == 0 || (complete ? operation != rows.operation(row - 1) : !rows.sameShape(row, row - 1))) {
                shape = shapes.numberOf(new Shapes.Shape(operation, present(rows, row)));
            }
            numbers.addPacked(rows.first() + row);
            shapeNumbers.addPacked(shape);
            operations.addPacked(operation.code());
        }
        List<TableColumn> columns = new ArrayList<>(Workspace.EXTRAS);
        List<Column> all = new ArrayList<>(List.of(numbers.build(), shapeNumbers.build(), operations.build()));
        if (rows.encoded() instanceof CopyRows copied) {
            columns.addAll(rows.columns());
            CopyRows longer = copied.behind(Rows.of(Workspace.EXTRAS, all, rows.size()));
            return new Rows(columns, List.of(), longer, List.of(), 0, rows.size());
        }
        for (int index = 0; index < rows.values().size(); index++) {
            if (keptNames.contains(rows.columns().get(index).name())) {
                columns.add(rows.columns().get(index));
                all.add(Columns.absentAsNull(rows.values().get(index)));
            }
        }
        return Rows.of(columns, all, rows.size());
    }

    private BitSet present(Rows rows, int row) {
        BitSet present = new BitSet();
        for (int index = 0; index < rows.columns().size(); index++) {
            present.set(
                    requireNonNull(places.get(rows.columns().get(index).name())),
                    rows.encoded() != null || !rows.values().get(index).isAbsent(row));
        }
        return present;
    }
}
