package io.stagecoach.formats;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;

/** Gives writers the SDK's text form of a column. */
final class TextColumns {
    private TextColumns() {}

    static Column of(Batch batch, int index, Conversion conversion) {
        return conversion.convert(batch.column(index), Type.TEXT, (row, reason) -> {
            throw new ValueException("field \"" + batch.schema().field(index).name() + "\" can't be written as text: "
                    + reason + " (" + batch.row(row).origin() + ")");
        });
    }

    /** Whether a value of the type may be any text at all. */
    static boolean isFreeText(Type type) {
        return switch (type.kind()) {
            case TEXT, JSON, DATABASE, ANY -> true;
            case BOOLEAN, INTEGER, FLOAT, DOUBLE, DECIMAL, DATE, TIME, TIMESTAMP, TIMESTAMP_TZ, BYTES, UUID, LIST ->
                false;
        };
    }
}
