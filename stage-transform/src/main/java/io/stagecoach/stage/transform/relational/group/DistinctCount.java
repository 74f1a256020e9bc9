package io.stagecoach.stage.transform.relational.group;

import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Type;
import io.stagecoach.stage.transform.relational.key.KeyBytes;
import io.stagecoach.stage.transform.relational.spill.Cursor;
import io.stagecoach.stage.transform.relational.spill.Room;

/** Counts the different values that are not NULL. */
final class DistinctCount extends AllValues {
    DistinctCount(Room room, Type type) {
        super(room, type, true);
    }

    @Override
    void summarize(Cursor values, long count, ColumnBuilder out) {
        long distinct = 0;
        for (long index = 0; index < count; index++) {
            KeyBytes keys = values.keys();
            int key = values.row();
            values.advance();
            distinct += values.isAt(keys, key) ? 0 : 1;
        }
        out.addLong(distinct);
    }
}
