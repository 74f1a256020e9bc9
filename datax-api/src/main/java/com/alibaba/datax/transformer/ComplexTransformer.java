package com.alibaba.datax.transformer;

import com.alibaba.datax.common.element.Record;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A {@link Transformer} that also gets the job's {@code context}, which is null if the job has none. */
public abstract class ComplexTransformer extends NamedTransformer {
    public abstract @Nullable Record evaluate(Record record, @Nullable Map<String, Object> context, Object... paras);
}
