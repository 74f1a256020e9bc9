package com.alibaba.datax.core.transport.record;

import com.alibaba.datax.common.element.Column;
import com.alibaba.datax.common.element.Record;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A record that starts with no columns. */
public class DefaultRecord implements Record {
    private final List<@Nullable Column> columns = new ArrayList<>();
    private @Nullable Map<String, String> meta;

    @Override
    public @Nullable Column getColumn(int place) {
        return place >= 0 && place < columns.size() ? columns.get(place) : null;
    }

    @Override
    public void setColumn(int place, @Nullable Column column) {
        while (columns.size() <= place) {
            columns.add(null);
        }
        columns.set(place, column);
    }

    @Override
    public void addColumn(@Nullable Column column) {
        setColumn(getColumnNumber(), column);
    }

    @Override
    public int getColumnNumber() {
        return columns.size();
    }

    @Override
    public int getByteSize() {
        return all().filter(Objects::nonNull).mapToInt(Column::getByteSize).sum();
    }

    @Override
    public int getMemorySize() {
        return getByteSize();
    }

    @Override
    public @Nullable Map<String, String> getMeta() {
        return meta;
    }

    @Override
    public void setMeta(Map<String, String> meta) {
        this.meta = meta;
    }

    @Override
    public String toString() {
        return all().toList().toString();
    }

    private Stream<@Nullable Column> all() {
        return IntStream.range(0, getColumnNumber()).mapToObj(this::getColumn);
    }
}
