package com.alibaba.datax.common.element;

import io.stagecoach.datax.api.CurrentSpeller;
import org.jspecify.annotations.Nullable;

/** Bytes, whose raw data is a {@code byte[]}. */
public class BytesColumn extends Column {
    public BytesColumn() {
        this(null);
    }

    public BytesColumn(byte @Nullable [] bytes) {
        super(bytes == null ? null : bytes.clone(), Type.BYTES, bytes == null ? 0 : bytes.length);
    }

    @Override
    public byte @Nullable [] asBytes() {
        return (byte[]) getRawData();
    }

    @Override
    public @Nullable String asString() {
        return getRawData() instanceof byte[] bytes ? CurrentSpeller.get().text(bytes) : null;
    }
}
