package io.stagecoach.stage.transform.relational.group;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Column;
import io.stagecoach.api.Context;
import io.stagecoach.api.DividingProcessor;
import io.stagecoach.api.Inputs;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Stage;
import io.stagecoach.stage.transform.relational.Columns;
import io.stagecoach.stage.transform.relational.Names;
import io.stagecoach.stage.transform.relational.Rejections;
import io.stagecoach.stage.transform.relational.Union;
import io.stagecoach.stage.transform.relational.WholeInput;
import io.stagecoach.stage.transform.relational.key.KeyPart;
import io.stagecoach.stage.transform.relational.key.KeyTable;
import io.stagecoach.stage.transform.relational.spill.Allowance;
import io.stagecoach.stage.transform.relational.spill.Keyed;
import io.stagecoach.stage.transform.relational.spill.Room;
import io.stagecoach.stage.transform.relational.spill.Sorter;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Works out totals and other aggregates for the rows with each key. The input need not be sorted. */
@Stage(name = "group")
public final class Group implements DividingProcessor {
    /**
     * @param keys the fields that make a group; if there are none, all rows are one
     * @param aggregates for each field of the result, a function such as {@code max(age)}
     * @param allRows whether every row is passed on with its group's aggregates, in place of one row a group
     * @param perRun whether an incremental run may aggregate only the rows that it reads
     * @param memoryLimit the bytes of rows past which it spills to disk, even if the process has memory to spare
     */
    public record Config(
            List<String> keys,
            Map<String, String> aggregates,
            boolean allRows,
            boolean perRun,
            Optional<Long> memoryLimit) {
        public Config {
            if (keys.isEmpty() && aggregates.isEmpty()) {
                throw new IllegalArgumentException("it needs `keys`, `aggregates` or both");
            }
        }
    }

    private final Config config;
    private final Room room;
    private final Allowance allowance;

    /** The rows of the groups that had no place in memory. */
    private final Sorter others;

    private final Union seen = new Union();
    private Plan plan = new Plan(List.of(), List.of(), List.of(), false);
    private List<String> fieldsRead = List.of();
    private Groups groups;
    private boolean spilling;

    public Group(Config config, Context context) {
        this.config = config;
        this.room = new Room(context, config.memoryLimit());
        this.allowance = new Allowance(room);
        this.others = new Sorter(room);
        this.groups = new Groups(List.of(), room);
    }

    @Override
    public Schema describe(Inputs inputs, String output) {
        WholeInput.refuseIf(
                inputs.mainIsIncremental() && !config.perRun(),
                Names.MAIN,
                "Set `perRun: true` for the aggregates of each run's own rows, or read the whole source.");
        return Plan.of(config, inputs.main().schema()).output(inputs.main().schema());
    }

    @Override
    public void open(Inputs inputs) {
        plan = Plan.of(config, inputs.main().schema());
        fieldsRead = plan.aggregates().stream()
                .map(Aggregate::input)
                .filter(name -> !name.isEmpty())
                .toList();
        groups = new Groups(plan.aggregates(), room);
        if (config.keys().isEmpty() && !config.allRows()) {
            groups.number(KeyPart.encode(List.of(), List.of(), 1));
        }
    }

    @Override
    public void process(Batch batch, BatchMaker out) {
        WholeInput.requireRows(batch, Names.MAIN);
        seen.add(batch);
        Rejections rejections = new Rejections(batch, room.context());
        List<Column> values = Groups.read(plan.aggregates(), batch, rejections);
        Keyed block = new Keyed(
                        config.allRows() ? batch : Columns.only(batch, fieldsRead),
                        KeyPart.encode(plan.parts(), config.keys(), batch))
                .keep(rejections.kept());
        if (config.allRows()) {
            others.add(block);
            return;
        }
        if (spilling) {
            int[] numbers = groups.table().find(block.keys());
            others.add(block.keep(Columns.rowsWhere(numbers.length, row -> numbers[row] == KeyTable.MISSING)));
            block = block.keep(Columns.rowsWhere(numbers.length, row -> numbers[row] != KeyTable.MISSING));
        }
        if (block.rows().size() < batch.size()) {
            values = Groups.read(plan.aggregates(), block.rows(), new Rejections(block.rows(), room.context()));
        }
        groups.add(block.keys(), values);
        spilling = spilling
                || !allowance.growTo(groups.byteSize())
                || groups.table().isFull();
    }

    @Override
    public void finish(BatchMaker out) {
        config.keys().forEach(name -> Names.require(seen.schema(), name, Names.MAIN, "keys"));
        fieldsRead.forEach(name -> Names.require(seen.schema(), name, Names.MAIN, "aggregates"));
        groups.drain(plan.key(), out::add);
        groups = new Groups(List.of(), room);
        allowance.set(0);
        new SortedGroups(plan, room, out::add).run(others.sorted());
        others.close();
    }

    @Override
    public boolean waitsForEnd() {
        return true;
    }

    @Override
    public boolean canDivide(Inputs inputs) {
        // With `allRows`, the rows come in the order of their keys.
        return inputs.main().schema().isKnown() && !config.keys().isEmpty() && !config.allRows();
    }

    @Override
    public Batch narrow(Batch batch, boolean side) {
        return plan.narrow(batch);
    }

    @Override
    public byte[] divide(Batch batch, boolean side, int count) {
        return KeyPart.encode(plan.parts(), config.keys(), batch).parts(count);
    }
}
