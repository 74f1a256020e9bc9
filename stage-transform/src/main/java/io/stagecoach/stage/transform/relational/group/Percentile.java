package io.stagecoach.stage.transform.relational.group;

import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Type;
import io.stagecoach.stage.transform.relational.spill.Cursor;
import io.stagecoach.stage.transform.relational.spill.Room;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** The value below which a share of a group's values lie, as SQL's {@code percentile_cont} or {@code percentile_disc}. */
final class Percentile extends AllValues {
    private final BigDecimal share;
    private final boolean interpolates;

    Percentile(Room room, Type type, BigDecimal percent, boolean interpolates) {
        super(room, type, true);
        this.share = percent.movePointLeft(2).stripTrailingZeros();
        this.interpolates = interpolates;
    }

    @Override
    void summarize(Cursor values, long count, ColumnBuilder out) {
        if (count == 0) {
            out.addNull();
            return;
        }
        BigDecimal place = interpolates
                ? share.multiply(BigDecimal.valueOf(count - 1))
                : share.multiply(BigDecimal.valueOf(count))
                        .setScale(0, RoundingMode.CEILING)
                        .subtract(BigDecimal.ONE)
                        .max(BigDecimal.ZERO);
        long below = place.longValue();
        BigDecimal weight = place.subtract(BigDecimal.valueOf(below));
        skip(values, below);
        Column low = values.batch().column(0);
        int lowRow = values.row();
        values.advance();
        if (weight.signum() == 0) {
            out.add(low, lowRow);
        } else {
            between(low, lowRow, values.batch().column(0), values.row(), weight, out);
        }
        skip(values, count - below - 1);
    }

    private static void between(
            Column low, int lowRow, Column high, int highRow, BigDecimal weight, ColumnBuilder out) {
        if (low.get(lowRow) instanceof BigDecimal first && high.get(highRow) instanceof BigDecimal second) {
            BigDecimal value =
                    first.add(second.subtract(first).multiply(weight)).stripTrailingZeros();
            out.add(value.setScale(Math.max(value.scale(), first.scale())));
            return;
        }
        double first = Moments.read(low, lowRow);
        double second = Moments.read(high, highRow);
        double value = Double.isFinite(second - first)
                ? first + (second - first) * weight.doubleValue()
                : first * (1 - weight.doubleValue()) + second * weight.doubleValue();
        if (out.type().kind() == Type.Kind.DECIMAL) {
            out.addSpecial(Double.toString(value));
        } else {
            out.addDouble(value);
        }
    }

    private static void skip(Cursor values, long count) {
        for (long index = 0; index < count; index++) {
            values.advance();
        }
    }
}
