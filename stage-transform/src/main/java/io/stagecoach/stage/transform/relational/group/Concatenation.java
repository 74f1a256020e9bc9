package io.stagecoach.stage.transform.relational.group;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import io.stagecoach.stage.transform.relational.spill.Cursor;
import io.stagecoach.stage.transform.relational.spill.Room;
import java.util.Arrays;

/** Joins a group's texts, in the order in which they came. */
final class Concatenation extends AllValues {
    private static final int MAX_BYTES = 16 << 20;

    private final String name;
    private final byte[] separator;
    private byte[] text = {};

    Concatenation(Room room, String name, String separator) {
        super(room, Type.TEXT, false);
        this.name = name;
        this.separator = separator.getBytes(UTF_8);
    }

    @Override
    void summarize(Cursor values, long count, ColumnBuilder out) {
        if (count == 0) {
            out.addNull();
            return;
        }
        int length = 0;
        for (long index = 0; index < count; index++, values.advance()) {
            Column column = values.batch().column(0);
            int gap = index == 0 ? 0 : separator.length;
            long end = (long) length + gap + column.length(values.row());
            if (end > MAX_BYTES) {
                throw new StageException("too-long", "\"" + name + "\" would be longer than 16 MB for one group")
                        .atOption("aggregates");
            } else if (end > text.length) {
                text = Arrays.copyOf(text, (int) Math.min(MAX_BYTES, 2 * end));
            }
            System.arraycopy(separator, 0, text, length, gap);
            column.copyBytes(values.row(), text, length + gap);
            length = (int) end;
        }
        out.addBytes(text, 0, length);
    }
}
