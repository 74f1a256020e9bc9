package io.stagecoach.stage.transform.relational.join;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Context;
import io.stagecoach.api.Default;
import io.stagecoach.api.DividingProcessor;
import io.stagecoach.api.Inputs;
import io.stagecoach.api.Keys;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Stage;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import io.stagecoach.stage.transform.relational.Columns;
import io.stagecoach.stage.transform.relational.Names;
import io.stagecoach.stage.transform.relational.spill.Backlog;
import io.stagecoach.stage.transform.relational.spill.Room;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** Compares new rows with old ones, and flags each as identical, changed, new or deleted. */
@Stage(name = "diff")
public final class Diff extends SideStage implements DividingProcessor {
    private static final Column[] FLAGS = {flags("identical", "changed", "new", "deleted")};
    private static final int IDENTICAL = 0;
    private static final int CHANGED = 1;
    private static final int NEW = 2;
    private static final int DELETED = 3;

    /**
     * @param keys the fields that identify a row
     * @param fields the fields to compare, or a map from their names to those of the old rows; all if unset
     * @param flag the name of the field that is added
     * @param deleteRejected whether to flag old rows as deleted even if the input has lost rows as errors
     * @param allowEmpty whether to flag every old row as deleted if the input has no rows
     * @param memoryLimit the bytes of rows past which it spills to disk, even if the process has memory to spare
     */
    public record Config(
            Keys keys,
            Optional<Keys> fields,
            @Default("flag") String flag,
            boolean deleteRejected,
            boolean allowEmpty,
            Optional<Long> memoryLimit) {
        public Config {
            KeyPairs.requireSome(keys);
        }
    }

    private final Config config;
    private final Context context;
    private final DiffLayout layout;

    /** New rows follow the deleted ones, since a table may take two keys for one that differ here. */
    private final Backlog added;

    /** Deleted rows of the parts, which wait until some part shows that the input was not empty. */
    private final Backlog doubtful;

    private boolean hadRows;
    private boolean isPart;

    public Diff(Config config, Context context) {
        this.layout = new DiffLayout(config);
        this.doubtful = new Backlog(new Room(context, config.memoryLimit()));
        this.added = new Backlog(new Room(context, config.memoryLimit()));
        this.config = config;
        this.context = context;
    }

    private static Column flags(String... words) {
        ColumnBuilder column = new ColumnBuilder(Type.TEXT);
        List.of(words).forEach(column::add);
        return column.build();
    }

    @Override
    public Schema describe(Inputs inputs, String output) {
        refuseParts(inputs);
        KeyPairs.check(config.keys(), inputs, "keys");
        Schema fresh = inputs.main().schema();
        KeyPairs.check(layout.compared(fresh), inputs, "fields");
        return fresh.isKnown() && inputs.side().isKnown() ? layout.flagged(fresh, inputs.side()) : Schema.UNKNOWN;
    }

    @Override
    boolean keepsSide() {
        return true;
    }

    @Override
    Matching newMatching() {
        Rules rules = new Rules(Rules.Take.ONLY, true, true);
        return new Matching(config.keys(), true, rules, new Flagging(), new Room(context, config.memoryLimit()));
    }

    @Override
    public void finish(BatchMaker out) {
        config.fields().ifPresent(fields -> {
            fields.own().forEach(name -> Names.require(mainSchema(), name, Names.MAIN, "fields"));
            fields.other().forEach(name -> Names.require(sideSchema(), name, Names.SIDE, "fields"));
        });
        hadRows = matching.mainSeen().isKnown();
        super.finish(out);
        added.drain(out::add);
    }

    @Override
    public boolean canDivide(Inputs inputs) {
        return KeyPairs.areAlike(config.keys(), inputs);
    }

    @Override
    public byte[] divide(Batch batch, boolean side, int count) {
        return KeyPairs.divide(config.keys(), batch, side, count);
    }

    @Override
    public boolean combines() {
        return true;
    }

    @Override
    public void openPart() {
        isPart = true;
    }

    /** A part's new rows come last and in batches of their own. They must follow every part's deleted rows. */
    @Override
    public void combine(int part, Batch batch, BatchMaker out) {
        hadRows = hadRows || !isAllDeleted(batch);
        if (Objects.equals(batch.row(0).get(config.flag()), FLAGS[0].get(NEW))) {
            added.add(batch);
        } else if (hadRows) {
            out.add(batch);
        } else {
            doubtful.add(batch);
        }
    }

    private boolean isAllDeleted(Batch batch) {
        Column flags = Columns.named(batch, config.flag());
        return IntStream.range(0, batch.size()).allMatch(row -> Objects.equals(flags.get(row), FLAGS[0].get(DELETED)));
    }

    @Override
    public void finishCombining(BatchMaker out) {
        doubtful.drain(deleted -> {
            requireRows();
            out.add(deleted);
        });
        added.drain(out::add);
    }

    private void requireRows() {
        if (!hadRows && !isPart && !config.allowEmpty()) {
            throw new StageException(
                    "input-empty",
                    "the input has no rows, so every old row would be flagged as deleted. If that is right, set"
                            + " `allowEmpty: true`.");
        }
    }

    private void requireWholeInput() {
        long rejected = config.deleteRejected() ? 0 : context.rejectedFromInput();
        if (rejected > 0) {
            throw new StageException(
                    "input-incomplete",
                    "the input lost " + rejected + (rejected == 1 ? " row" : " rows")
                            + " as errors, so an old row that has"
                            + " no new one may not have been deleted. Mend the error rows, or set"
                            + " `deleteRejected: true` to flag such rows as deleted all the same.");
        }
    }

    private final class Flagging implements Results {
        private Schema lastFresh = Schema.UNKNOWN;
        private Schema output = Schema.UNKNOWN;
        private Keys fields = Keys.of();

        @Override
        public Batch matched(Batch main, Batch side, boolean[] found) {
            adapt(main.schema());
            List<Column> values = main.columns();
            Differences differences = new Differences(found, context.conversion());
            for (int pair = 0; pair < fields.own().size(); pair++) {
                differences.compare(
                        Columns.compared(main, fields.own().get(pair)),
                        Columns.compared(side, fields.other().get(pair)));
            }
            int[] flags = new int[found.length];
            for (int row = 0; row < flags.length; row++) {
                flags[row] = !found[row] ? NEW : differences.isChanged(row) ? CHANGED : IDENTICAL;
            }
            Batch flagged = main.withColumns(output, withFlags(values, flags));
            int[] fresh = Columns.rowsWhere(found.length, row -> !found[row]);
            if (fresh.length > 0) {
                added.add(Columns.keep(flagged, fresh));
            }
            return Columns.keep(flagged, Columns.rowsWhere(found.length, row -> found[row]));
        }

        @Override
        public Batch unmatched(Batch side) {
            requireWholeInput();
            requireRows();
            adapt(mainSchema().isKnown() ? mainSchema() : layout.asNew(side.schema()));
            List<Column> columns = lastFresh.names().stream()
                    .map(name -> Columns.named(side, layout.oldName(name)))
                    .toList();
            int[] flags = new int[side.size()];
            Arrays.fill(flags, DELETED);
            return Batch.of(output, withFlags(columns, flags), side.size());
        }

        private void adapt(Schema fresh) {
            if (!fresh.equals(lastFresh)) {
                lastFresh = fresh;
                output = layout.flagged(fresh, sideSchema());
                fields = layout.compared(fresh);
            }
        }

        private List<Column> withFlags(List<Column> values, int[] flags) {
            List<Column> columns = new ArrayList<>();
            for (Column column : values) {
                columns.add(Appended.fit(column, output.field(columns.size()), context.conversion()));
            }
            columns.add(Column.gather(Type.TEXT, FLAGS, new int[flags.length], flags));
            return columns;
        }
    }
}
