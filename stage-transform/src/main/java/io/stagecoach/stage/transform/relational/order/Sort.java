package io.stagecoach.stage.transform.relational.order;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Context;
import io.stagecoach.api.Field;
import io.stagecoach.api.Inputs;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Stage;
import io.stagecoach.stage.transform.relational.Names;
import io.stagecoach.stage.transform.relational.key.KeyPart;
import io.stagecoach.stage.transform.relational.spill.Keyed;
import io.stagecoach.stage.transform.relational.spill.Room;
import io.stagecoach.stage.transform.relational.spill.SortedParts;
import io.stagecoach.stage.transform.relational.spill.Sorter;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts rows in order. Rows with equal keys stay in the order in which they came. */
@Stage(name = "sort")
public final class Sort extends KeyedStage {
    private static final Pattern KEY =
            Pattern.compile("(?is)(.*?)(?: (asc|desc))?(?: nulls (first|last))?( ignore case)?");

    /**
     * @param keys the fields to sort by, each followed by any of {@code desc}, {@code nulls first} or
     *     {@code nulls last}, and {@code ignore case}, in that order
     * @param memoryLimit the bytes of rows past which it spills to disk, even if the process has memory to spare
     */
    public record Config(List<String> keys, Optional<Long> memoryLimit) {
        public Config {
            if (keys.isEmpty()) {
                throw new IllegalArgumentException("`keys` must name a field to sort by");
            }
        }
    }

    private final Config config;
    private final Sorter sorter;
    private final SortedParts sorted;

    public Sort(Config config, Context context) {
        this.config = config;
        Room room = new Room(context, config.memoryLimit());
        this.sorter = new Sorter(room);
        this.sorted = new SortedParts(room);
    }

    @Override
    public Schema describe(Inputs inputs, String output) {
        open(inputs);
        return inputs.main().schema();
    }

    @Override
    public void open(Inputs inputs) {
        Schema schema = inputs.main().schema();
        fields.clear();
        parts.clear();
        for (String key : config.keys()) {
            Matcher words = KEY.matcher(key);
            boolean worded = words.matches() && schema.indexOf(key) < 0;
            boolean descending = worded && "desc".equalsIgnoreCase(words.group(2));
            String nulls = worded ? words.group(3) : null;
            boolean nullsFirst = nulls == null ? descending : nulls.equalsIgnoreCase("first");
            Field field = Names.require(schema, worded ? words.group(1).strip() : key, Names.MAIN, "keys");
            fields.add(field.name());
            parts.add(new KeyPart(descending, nullsFirst, worded && words.group(4) != null, false).of(field.type()));
        }
    }

    @Override
    public void process(Batch batch, BatchMaker out) {
        seen.add(batch);
        sorter.add(new Keyed(batch, keysOf(batch)));
    }

    @Override
    public void finish(BatchMaker out) {
        super.finish(out);
        sorter.drain(out::add);
    }

    @Override
    public boolean combines() {
        return true;
    }

    @Override
    public void combine(int part, Batch batch, BatchMaker out) {
        sorted.add(part, new Keyed(batch, keysOf(batch)));
    }

    @Override
    public void finishCombining(BatchMaker out) {
        sorted.drain(out::add);
    }
}
