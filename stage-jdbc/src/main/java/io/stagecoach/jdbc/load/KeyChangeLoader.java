package io.stagecoach.jdbc.load;

import io.stagecoach.api.Batch;
import io.stagecoach.api.StageException;
import io.stagecoach.jdbc.dialect.Cascades;
import io.stagecoach.jdbc.dialect.Refusal;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.StatementSink;
import io.stagecoach.jdbc.dialect.TableName;
import io.stagecoach.jdbc.dialect.Unmatched;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Applies changed keys, each a delete and the row that takes its place, so that the two stand or fall together and the
 * row keeps the columns that the input lacks.
 */
final class KeyChangeLoader implements Way {
    private final Session session;
    private final StatementSink sink;
    private final Fitter fitter;
    private final boolean setsMarks;
    private Unmatched unmatched = Unmatched.NONE;

    KeyChangeLoader(Session session, StatementSink sink, Fitter fitter, boolean setsMarks) {
        this.setsMarks = setsMarks;
        this.session = session;
        this.sink = sink;
        this.fitter = fitter;
    }

    /** The row lives on under its new key, so the delete of the old one must take no other rows with it. */
    static void requireNoCascade(Session session, TableName table) throws SQLException {
        List<TableName> reached = Cascades.ofDelete(session, table);
        if (!reached.isEmpty()) {
            throw new StageException(
                    "key-change-cascades",
                    "a row of " + table + " changes its key, and deleting the old one would delete or change rows of "
                            + reached.get(0)
                            + ", through its foreign key. Make that key ON DELETE NO ACTION, or drop it.");
        }
    }

    /** The batch in parts, each of which has only changed keys, or none. */
    static List<Batch> parts(Batch batch) {
        List<Batch> parts = new ArrayList<>();
        int start = 0;
        for (int row = 1; row < batch.size(); row++) {
            if ((batch.otherHalf(row) < 0) != (batch.otherHalf(start) < 0)) {
                parts.add(batch.select(IntStream.range(start, row).toArray()));
                start = row;
            }
        }
        parts.add(
                start == 0
                        ? batch
                        : batch.select(IntStream.range(start, batch.size()).toArray()));
        return parts;
    }

    @Override
    public void write(Fitter.Fitted fitted) throws SQLException {
        for (int row = 0; row < fitted.rows().size(); row += 2) {
            Savepoint mark = setsMarks ? session.marks().set() : null;
            int half = row + 1;
            try {
                if (fitter.fillsEveryColumn(fitted.batch(), half) || !sink.move(fitted.rows(), row)) {
                    for (half = row; half < row + 2; half++) {
                        sink.tryOut(fitted.rows(), half, half + 1);
                    }
                }
                unmatched = unmatched.plus(sink.takeUnmatched());
            } catch (SQLException e) {
                Refusal refusal = session.refusal(e);
                sink.takeUnmatched();
                if (mark != null) {
                    session.connection().rollback(mark);
                }
                reject(fitted.batch(), row, half, refusal);
            }
            if (mark != null) {
                session.marks().release(mark);
            }
        }
    }

    private void reject(Batch batch, int first, int refused, Refusal refusal) {
        for (int row = first; row < first + 2; row++) {
            if (row == refused) {
                fitter.reject(batch.row(row), refusal);
            } else {
                fitter.rejectOtherHalf(batch.row(row));
            }
        }
    }

    @Override
    public void flush() {}

    @Override
    public Unmatched committed() {
        Unmatched counted = unmatched;
        unmatched = Unmatched.NONE;
        return counted;
    }
}
