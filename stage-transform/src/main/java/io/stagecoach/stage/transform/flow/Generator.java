package io.stagecoach.stage.transform.flow;

import io.stagecoach.api.BatchBuilder;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Context;
import io.stagecoach.api.Dataset;
import io.stagecoach.api.Field;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Range;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Source;
import io.stagecoach.api.Split;
import io.stagecoach.api.Stage;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import io.stagecoach.stage.transform.columns.TypeNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes rows of constant and random values. */
@Stage(name = "generator")
public final class Generator implements Source {
    /**
     * @param rows how many rows to make
     * @param fields how to make each field
     */
    public record Config(@Range(min = 0) long rows, Map<String, Recipe> fields) {
        public Config {
            if (fields.isEmpty()) {
                throw new IllegalArgumentException("`fields` needs at least one field");
            }
        }
    }

    private final Config config;
    private final Context context;
    private final List<Supplier<@Nullable Object>> makers = new ArrayList<>();
    private Schema schema = Schema.UNKNOWN;

    public Generator(Config config, Context context) {
        this.config = config;
        this.context = context;
    }

    @Override
    public List<Dataset> describe() {
        prepare();
        return List.of(new Dataset("", schema));
    }

    @Override
    public void begin() {
        context.expectRows(config.rows());
    }

    @Override
    public void open(Dataset dataset, Split split) {
        prepare();
    }

    private void prepare() {
        List<Field> fields = new ArrayList<>();
        makers.clear();
        config.fields().forEach((name, recipe) -> {
            try {
                Type type = TypeNames.parse(recipe.type());
                fields.add(Field.of(name, type));
                makers.add(recipe.maker(type, context.conversion()));
            } catch (ValueException | IllegalArgumentException e) {
                throw new StageException("bad-option", "the field \"" + name + "\" can't be made: " + e.getMessage())
                        .atOption("fields");
            }
        });
        schema = Schema.of(fields);
    }

    @Override
    public Offset produce(Offset offset, int batchSize, BatchMaker out) {
        long made = offset.asLong(0);
        BatchBuilder batch = new BatchBuilder(schema);
        for (; made < config.rows() && !batch.isFull(batchSize); made++) {
            for (int index = 0; index < makers.size(); index++) {
                batch.column(index).add(makers.get(index).get());
            }
            batch.endRow();
        }
        out.add(batch.build());
        if (made >= config.rows()) {
            out.noMoreData();
        }
        return Offset.of(made);
    }
}
