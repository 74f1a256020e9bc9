package io.stagecoach.stage.file;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import java.util.ArrayList;
import java.util.List;

/** Makes the rows of files that order their columns differently look like those of the first. */
final class FieldOrder {
    private FieldOrder() {}

    /** Puts the fields that were described in that order and spelling, and any others after them. */
    static Batch follow(Schema described, Batch batch) {
        Schema own = batch.schema();
        if (!described.isKnown() || own.equals(described)) {
            return batch;
        }
        List<Field> fields = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        boolean[] placed = new boolean[own.size()];
        for (Field wanted : described.fields()) {
            int index = own.indexOf(wanted.name());
            if (index >= 0 && described.indexOf(own.field(index).name()) == fields.size()) {
                placed[index] = true;
                columns.add(batch.column(index));
            } else {
                ColumnBuilder absent = new ColumnBuilder(wanted.type(), batch.size());
                while (absent.size() < batch.size()) {
                    absent.addAbsent();
                }
                columns.add(absent.build());
            }
            fields.add(Field.of(wanted.name(), columns.get(fields.size()).type()));
        }
        for (int index = 0; index < placed.length; index++) {
            if (!placed[index]) {
                fields.add(own.field(index));
                columns.add(batch.column(index));
            }
        }
        return batch.withColumns(Schema.of(fields), columns);
    }
}
