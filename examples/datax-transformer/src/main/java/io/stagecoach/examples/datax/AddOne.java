package io.stagecoach.examples.datax;

import com.alibaba.datax.common.element.Column;
import com.alibaba.datax.common.element.LongColumn;
import com.alibaba.datax.common.element.Record;
import com.alibaba.datax.transformer.Transformer;

/** Adds one to the first column. */
public class AddOne extends Transformer {
    public AddOne() {
        setTransformerName("dx_add_one");
    }

    @Override
    public Record evaluate(Record record, Object... paras) {
        Column first = record.getColumn(0);
        Long number = first == null ? null : first.asLong();
        if (number != null) {
            record.setColumn(0, new LongColumn(number + 1));
        }
        return record;
    }
}
