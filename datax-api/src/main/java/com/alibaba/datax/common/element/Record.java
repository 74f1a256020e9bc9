package com.alibaba.datax.common.element;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A row, whose columns go by their places from 0. */
@SuppressWarnings({"JavaLangClash", "AvoidCommonTypeNames"})
public interface Record {
    /** Null if there is none at that place. */
    @Nullable
    Column getColumn(int place);

    /** The record grows to have that place. */
    void setColumn(int place, @Nullable Column column);

    void addColumn(@Nullable Column column);

    int getColumnNumber();

    int getByteSize();

    int getMemorySize();

    /** What an earlier call on this record has set. It does not leave the transformer. */
    @Nullable
    Map<String, String> getMeta();

    void setMeta(Map<String, String> meta);
}
