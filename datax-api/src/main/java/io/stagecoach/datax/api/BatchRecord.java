package io.stagecoach.datax.api;

import com.alibaba.datax.common.element.Column;
import com.alibaba.datax.core.transport.record.DefaultRecord;
import io.stagecoach.api.Batch;
import io.stagecoach.api.Speller;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A row of a batch as a record. A column is made only when it is asked for, and one that is not set stays as it was. */
final class BatchRecord extends DefaultRecord {
    private final Batch batch;
    private final int row;
    private final Speller speller;
    private final int given;
    private final @Nullable Column[] made;
    private final BitSet changed = new BitSet();

    BatchRecord(Batch batch, int row, Speller speller) {
        this.batch = batch;
        this.row = row;
        this.speller = speller;
        int width = batch.schema().size();
        while (width > 0 && batch.column(width - 1).isAbsent(row)) {
            width--;
        }
        this.given = width;
        this.made = new Column[width];
    }

    /** Whether the batch's own value still stands at this place. */
    boolean keeps(int place) {
        return place < given && !changed.get(place);
    }

    @Override
    public @Nullable Column getColumn(int place) {
        if (place < 0 || place >= given) {
            return place < 0 ? null : super.getColumn(place - given);
        }
        if (made[place] == null && keeps(place)) {
            made[place] = Cells.toDataX(batch.column(place), row, speller);
        }
        return made[place];
    }

    @Override
    public void setColumn(int place, @Nullable Column column) {
        if (place >= given) {
            super.setColumn(place - given, column);
        } else {
            made[place] = column;
            changed.set(place);
        }
    }

    @Override
    public int getColumnNumber() {
        return given + super.getColumnNumber();
    }
}
