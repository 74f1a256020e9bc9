package io.stagecoach.jdbc;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Field;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Source;
import io.stagecoach.api.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;

/** Emits the batches that a test has handed over. */
@Stage(name = "given-rows")
public final class GivenRows implements Source {
    private static final Map<String, IntFunction<Batch>> GIVEN = new ConcurrentHashMap<>();

    /** @param rows what {@link #of} named the batches */
    public record Config(String rows) {}

    private final Config config;

    public GivenRows(Config config) {
        this.config = config;
    }

    /** The stage, for batches by their number; null ends them. */
    public static Map<String, Object> of(IntFunction<Batch> batches) {
        String name = UUID.randomUUID().toString();
        GIVEN.put(name, batches);
        return Map.of("id", "in", "type", "given-rows", "rows", name);
    }

    public static Map<String, Object> of(Batch batch) {
        return of(number -> number == 0 ? batch : null);
    }

    /** Stands for a field that a row lacks. */
    public static final Object ABSENT = new Object();

    /** A batch of the given fields, whose values follow row by row. */
    public static Batch batch(String fields, Object... values) {
        String[] names = fields.split(",", -1);
        List<Field> schema = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        for (int field = 0; field < names.length; field++) {
            ColumnBuilder column = ColumnBuilder.inferring();
            for (int index = field; index < values.length; index += names.length) {
                if (values[index] == ABSENT) {
                    column.addAbsent();
                } else {
                    column.add(values[index]);
                }
            }
            schema.add(Field.of(names[field], column.type()));
            columns.add(column.build());
        }
        return Batch.of(Schema.of(schema), columns, values.length / names.length);
    }

    @Override
    public Offset produce(Offset offset, int batchSize, BatchMaker out) {
        int number = (int) offset.asLong(0);
        Batch batch = GIVEN.get(config.rows()).apply(number);
        if (batch == null) {
            out.noMoreData();
            return offset;
        }
        out.add(batch);
        return Offset.of(number + 1);
    }
}
