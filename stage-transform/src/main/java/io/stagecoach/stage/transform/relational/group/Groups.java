package io.stagecoach.stage.transform.relational.group;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import io.stagecoach.stage.transform.relational.Columns;
import io.stagecoach.stage.transform.relational.Rejections;
import io.stagecoach.stage.transform.relational.key.KeyBytes;
import io.stagecoach.stage.transform.relational.key.KeyTable;
import io.stagecoach.stage.transform.relational.spill.Picks;
import io.stagecoach.stage.transform.relational.spill.Room;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Some groups in memory, with their aggregates. */
final class Groups {
    private final List<Aggregate> aggregates;
    private final List<Accumulator> accumulators;
    private final KeyTable table = new KeyTable(0);
    private int capacity;

    Groups(List<Aggregate> aggregates, Room room) {
        this.aggregates = aggregates;
        this.accumulators = aggregates.stream()
                .map(aggregate -> aggregate.start().apply(room))
                .toList();
    }

    KeyTable table() {
        return table;
    }

    long byteSize() {
        return table.byteSize()
                + accumulators.stream().mapToLong(Accumulator::byteSize).sum();
    }

    /** Takes rows, given one column for each aggregate. */
    void add(KeyBytes keys, List<Column> values) {
        int[] groups = number(keys);
        for (int index = 0; index < accumulators.size(); index++) {
            accumulators.get(index).add(values.get(index), groups, 0, groups.length);
        }
    }

    /** Takes rows one by one, and returns for each aggregate its value after each of them. */
    List<Column> addRunning(KeyBytes keys, List<Column> values) {
        int[] groups = number(keys);
        List<Column> results = new ArrayList<>();
        for (int index = 0; index < accumulators.size(); index++) {
            ColumnBuilder result = aggregates.get(index).newColumn();
            for (int row = 0; row < groups.length; row++) {
                accumulators.get(index).add(values.get(index), groups, row, row + 1);
                accumulators.get(index).write(groups[row], result);
            }
            results.add(result.build());
        }
        return results;
    }

    /** The group of each key, which is started if it is new. */
    int[] number(KeyBytes keys) {
        int[] groups = table.add(keys);
        if (table.size() > capacity) {
            capacity = Math.max(table.size(), capacity + capacity / 2);
            accumulators.forEach(accumulator -> accumulator.grow(capacity));
        }
        return groups;
    }

    /** Hands over one row for each group, in the order of their numbers, and gives back what the aggregates hold. */
    void drain(List<String> key, Consumer<Batch> out) {
        List<ColumnBuilder> builders =
                aggregates.stream().map(Aggregate::newColumn).toList();
        int rows = 0;
        for (int group = 0; group < table.size(); group++) {
            long bytes = write(group, builders);
            if (++rows == Picks.ROWS || bytes >= Batch.FULL_BYTES || group == table.size() - 1) {
                List<Column> columns =
                        builders.stream().map(ColumnBuilder::build).toList();
                out.accept(Batch.of(Schema.of(fields(aggregates, columns)).withKey(key), columns, rows));
                rows = 0;
            }
        }
        accumulators.forEach(Accumulator::close);
    }

    private long write(int group, List<ColumnBuilder> builders) {
        long bytes = 0;
        for (int index = 0; index < builders.size(); index++) {
            accumulators.get(index).write(group, builders.get(index));
            bytes += builders.get(index).byteSize();
        }
        return bytes;
    }

    /** The aggregates' fields, with the types that their columns turned out to have. */
    static List<Field> fields(List<Aggregate> aggregates, List<Column> columns) {
        List<Field> fields = new ArrayList<>();
        for (Aggregate aggregate : aggregates) {
            Field field = aggregate.output();
            Type type = columns.get(fields.size()).type();
            fields.add(type.equals(field.type()) ? field : new Field(field.name(), type, field.nullable()));
        }
        return fields;
    }

    /** The column that each aggregate reads. */
    static List<Column> read(List<Aggregate> aggregates, Batch batch, Rejections rejections) {
        List<Column> values = new ArrayList<>();
        for (Aggregate aggregate : aggregates) {
            values.add(
                    aggregate.readAs().kind() == Type.Kind.ANY
                            ? Columns.named(batch, aggregate.input())
                            : rejections.convert(aggregate.input(), aggregate.readAs()));
        }
        return values;
    }
}
