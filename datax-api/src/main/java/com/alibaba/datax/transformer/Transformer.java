package com.alibaba.datax.transformer;

import com.alibaba.datax.common.element.Record;
import org.jspecify.annotations.Nullable;

/** Changes or drops records. One instance serves all of a run's threads. */
public abstract class Transformer extends NamedTransformer {
    /**
     * An exception makes the row dirty.
     *
     * @param paras the job's {@code columnIndex} as an {@code Integer}, then its {@code paras} as text
     * @return the record to pass on, or null to drop the row
     */
    public abstract @Nullable Record evaluate(Record record, Object... paras);
}
