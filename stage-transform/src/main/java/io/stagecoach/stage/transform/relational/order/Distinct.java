package io.stagecoach.stage.transform.relational.order;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Column;
import io.stagecoach.api.Context;
import io.stagecoach.api.Inputs;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Stage;
import io.stagecoach.api.Type;
import io.stagecoach.stage.transform.relational.Columns;
import io.stagecoach.stage.transform.relational.Names;
import io.stagecoach.stage.transform.relational.WholeInput;
import io.stagecoach.stage.transform.relational.key.KeyBytes;
import io.stagecoach.stage.transform.relational.key.KeyPart;
import io.stagecoach.stage.transform.relational.key.KeyTable;
import io.stagecoach.stage.transform.relational.spill.Allowance;
import io.stagecoach.stage.transform.relational.spill.Blocks;
import io.stagecoach.stage.transform.relational.spill.Keyed;
import io.stagecoach.stage.transform.relational.spill.Room;
import io.stagecoach.stage.transform.relational.spill.Sequence;
import io.stagecoach.stage.transform.relational.spill.Sorter;
import java.util.List;
import java.util.Optional;

/** Passes on the first row with each key, in the order in which they came. */
@Stage(name = "distinct")
public final class Distinct extends KeyedStage {
    /**
     * @param keys the fields that make rows the same; all of them if none is named
     * @param perRun whether an incremental run may pass on a row that an earlier run passed on too
     * @param memoryLimit the bytes of rows past which it spills to disk, even if the process has memory to spare
     */
    public record Config(List<String> keys, boolean perRun, Optional<Long> memoryLimit) {}

    private final Config config;
    private final Allowance allowance;
    private final Sorter undecided;
    private final Sequence sequence;
    private KeyTable passed = new KeyTable(0);
    private boolean spilling;

    public Distinct(Config config, Context context) {
        this.config = config;
        Room room = new Room(context, config.memoryLimit());
        this.allowance = new Allowance(room);
        this.undecided = new Sorter(room);
        this.sequence = new Sequence(room);
    }

    @Override
    public Schema describe(Inputs inputs, String output) {
        WholeInput.refuseIf(
                inputs.mainIsIncremental() && !config.perRun(),
                Names.MAIN,
                "Set `perRun: true` to drop repeats within each run, or read the whole source.");
        open(inputs);
        return inputs.main().schema();
    }

    @Override
    public void open(Inputs inputs) {
        Schema schema = inputs.main().schema();
        fields.clear();
        parts.clear();
        fields.addAll(config.keys().isEmpty() ? schema.names() : config.keys());
        fields.forEach(name -> parts.add(
                KeyPart.PLAIN.of(Names.require(schema, name, Names.MAIN, "keys").type())));
    }

    @Override
    public void process(Batch batch, BatchMaker out) {
        WholeInput.requireRows(batch, Names.MAIN);
        seen.add(batch);
        KeyBytes keys = fields.isEmpty() ? keysOfAllFields(batch) : keysOf(batch);
        if (spilling) {
            int[] numbers = passed.find(keys);
            undecided.add(new Keyed(sequence.number(batch), keys)
                    .keep(Columns.rowsWhere(numbers.length, row -> numbers[row] == KeyTable.MISSING)));
            return;
        }
        int known = passed.size();
        int[] numbers = passed.add(keys);
        int[] firsts = new int[passed.size() - known];
        for (int row = 0, count = 0; count < firsts.length; row++) {
            if (numbers[row] == known + count) {
                firsts[count++] = row;
            }
        }
        out.add(Columns.keep(batch, firsts));
        spilling = !allowance.growTo(passed.byteSize()) || passed.isFull();
    }

    private KeyBytes keysOfAllFields(Batch batch) {
        List<String> present = batch.schema().names();
        List<Column> columns = seen.schema().names().stream()
                .map(name ->
                        present.contains(name) ? Columns.named(batch, name) : Column.absent(Type.ANY, batch.size()))
                .toList();
        return KeyPart.encodeSparse(columns, batch.size());
    }

    @Override
    public void finish(BatchMaker out) {
        super.finish(out);
        passed = new KeyTable(0);
        allowance.set(0);
        Blocks blocks = undecided.sorted();
        KeyBytes earlier = null;
        for (Keyed block = blocks.next(); block != null; block = blocks.next()) {
            KeyBytes keys = block.keys();
            boolean startsKey = earlier == null || !keys.same(0, earlier, earlier.size() - 1);
            int[] firsts = Columns.rowsWhere(keys.size(), row -> row == 0 ? startsKey : !keys.same(row, keys, row - 1));
            sequence.add(Columns.keep(block.rows(), firsts));
            earlier = keys;
        }
        undecided.close();
        sequence.drain(out::add);
    }
}
