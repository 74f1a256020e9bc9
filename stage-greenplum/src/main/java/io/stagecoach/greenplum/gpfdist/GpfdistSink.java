package io.stagecoach.greenplum.gpfdist;

import io.stagecoach.jdbc.dialect.RowSink;
import io.stagecoach.jdbc.dialect.Rows;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableColumn;
import io.stagecoach.jdbc.postgres.CopyBuffer;
import io.stagecoach.jdbc.postgres.TextEncoder;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Loads by one {@link Pull} for as long as the rows have the same columns. Segments take rows in no order, so those whose
 * order would show go through the coordinator, as does the search for a refused row.
 */
final class GpfdistSink implements RowSink {
    private static final int BLOCK_BYTES = 128 << 10;

    private final Gpfdist gpfdist;
    private final Table table;
    private final RowSink copy;
    private final CopyBuffer lines = new CopyBuffer(BLOCK_BYTES + BLOCK_BYTES / 2);
    private int lineCount;
    private @Nullable Obstacles obstacles;
    private @Nullable Pull pull;
    private List<TableColumn> columns = List.of();
    private boolean copying;
    private boolean explained;
    private @Nullable Rows encoded;
    private @Nullable TextEncoder encoder;

    GpfdistSink(Gpfdist gpfdist, Table table, RowSink copy) {
        this.gpfdist = gpfdist;
        this.table = table;
        this.copy = copy;
    }

    @Override
    public boolean streams() {
        return true;
    }

    @Override
    public void send(Rows rows, int from, int to) throws SQLException {
        try {
            if (pull != null && !rows.hasAbsent() && names(rows.columns()).equals(names(columns))) {
                encode(pull, rows, from, to);
            } else {
                start(rows, from, to);
            }
        } catch (SQLException e) {
            pull = null;
            copying = false;
            throw e;
        }
    }

    private static List<String> names(List<TableColumn> columns) {
        return columns.stream().map(TableColumn::name).toList();
    }

    private void start(Rows rows, int from, int to) throws SQLException {
        if (obstacles == null) {
            obstacles = Obstacles.of(gpfdist.session(), table);
        }
        String obstacle = obstacles.to(rows).orElse(null);
        if (obstacle == null || !copying) {
            finish();
        }
        if (obstacle != null) {
            explain(obstacle);
            copying = true;
            copy.send(rows, from, to);
            return;
        }
        columns = rows.columns();
        lines.clear();
        lineCount = 0;
        pull = new Pull(gpfdist, table.name(), columns);
        encode(pull, rows, from, to);
    }

    private void explain(String obstacle) {
        if (!explained) {
            explained = true;
            gpfdist.context()
                    .logger()
                    .log(
                            System.Logger.Level.WARNING,
                            "rows for " + table.name() + " go through the coordinator, not by gpfdist: " + obstacle);
        }
    }

    /** Sifting sends parts of the same rows many times. */
    @SuppressWarnings("ReferenceEquality")
    private void encode(Pull open, Rows rows, int from, int to) throws SQLException {
        if (encoder == null || rows != encoded) {
            encoded = rows;
            encoder = new TextEncoder(rows, gpfdist.context().conversion(), true);
        }
        for (int row = from; row < to; row++) {
            encoder.encode(row, lines);
            lineCount++;
            if (lines.size() >= BLOCK_BYTES) {
                drain(open);
            }
        }
    }

    private void drain(Pull open) throws SQLException {
        open.add(lines.array(), lines.size(), lineCount);
        lines.clear();
        lineCount = 0;
    }

    @Override
    public void finish() throws SQLException {
        Pull open = pull;
        pull = null;
        if (open != null) {
            if (lineCount > 0) {
                drain(open);
            }
            open.finish();
        } else if (copying) {
            copying = false;
            copy.finish();
        }
    }

    @Override
    public void tryOut(Rows rows, int from, int to) throws SQLException {
        finish();
        copy.tryOut(rows, from, to);
    }
}
