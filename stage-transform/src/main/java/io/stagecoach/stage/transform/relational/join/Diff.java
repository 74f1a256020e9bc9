package io.stagecoach.stage.transform.relational.join;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Context;
import io.stagecoach.api.Default;
import io.stagecoach.api.DividingProcessor;
import io.stagecoach.api.Field;
import io.stagecoach.api.Inputs;
import io.stagecoach.api.Keys;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Stage;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import io.stagecoach.stage.transform.relational.Columns;
import io.stagecoach.stage.transform.relational.Names;
import io.stagecoach.stage.transform.relational.Union;
import io.stagecoach.stage.transform.relational.key.Family;
import io.stagecoach.stage.transform.relational.spill.Backlog;
import io.stagecoach.stage.transform.relational.spill.Room;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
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
     * @param memoryLimit the bytes of rows past which it spills to disk, even if the process has memory to spare
     */
    public record Config(
            Keys keys,
            Optional<Keys> fields,
            @Default("flag") String flag,
            boolean deleteRejected,
            Optional<Long> memoryLimit) {
        public Config {
            KeyPairs.requireSome(keys);
        }
    }

    private final Config config;
    private final Context context;

    /** The name among the old rows of each field that the options name. */
    private final Map<String, String> oldNames = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** New rows follow the deleted ones, since a table may take two keys for one that differ here. */
    private final Backlog added;

    public Diff(Config config, Context context) {
        this.added = new Backlog(new Room(context, config.memoryLimit()));
        this.config = config;
        this.context = context;
        for (Keys names : List.of(config.fields().orElse(Keys.of()), config.keys())) {
            IntStream.range(0, names.own().size())
                    .forEach(pair ->
                            oldNames.put(names.own().get(pair), names.other().get(pair)));
        }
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
        KeyPairs.check(compared(fresh), inputs, "fields");
        return fresh.isKnown() && inputs.side().isKnown() ? flagged(fresh, inputs.side()) : Schema.UNKNOWN;
    }

    private Keys compared(Schema fresh) {
        return config.fields()
                .orElseGet(() -> Keys.of(fresh.names().stream()
                        .filter(name -> !oldNames.containsKey(name))
                        .toArray(String[]::new)));
    }

    private String oldName(String name) {
        return oldNames.getOrDefault(name, name);
    }

    /** The new rows' fields, wide enough for the values of deleted rows, and the flag. */
    private Schema flagged(Schema fresh, Schema old) {
        if (Names.setOf(fresh.names()).contains(config.flag())) {
            throw new StageException(
                            "duplicate-field",
                            "the input has a field \"" + config.flag() + "\" already. Name another with `flag`.")
                    .atOption("flag");
        }
        List<Field> fields = new ArrayList<>();
        for (Field field : fresh.fields()) {
            int index = old.indexOf(oldName(field.name()));
            fields.add(index < 0 ? field.withNullable(true) : both(field, old.field(index)));
        }
        fields.add(new Field(config.flag(), Type.TEXT, false));
        boolean sameKey =
                Names.setOf(fresh.key()).equals(Names.setOf(config.keys().own()));
        return Schema.of(fields).withKey(sameKey ? fresh.key() : List.of());
    }

    private static Field both(Field fresh, Field old) {
        if (fresh.type().kind() == old.type().kind()) {
            return Union.both(fresh, old);
        }
        Set<Family> own = Family.of(fresh.type());
        Set<Family> other = Family.of(old.type());
        Type type;
        if (own.isEmpty() || other.isEmpty()) {
            type = Type.ANY;
        } else if (own.contains(Family.TEXT) || other.contains(Family.TEXT)) {
            type = Type.TEXT;
        } else {
            type = Family.common(own, other).map(Family::type).orElse(Type.ANY);
        }
        return new Field(fresh.name(), type, fresh.nullable() || old.nullable());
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

    /** A part's new rows come last and in batches of their own. They must follow every part's deleted rows. */
    @Override
    public void combine(int part, Batch batch, BatchMaker out) {
        if (Objects.equals(batch.row(0).get(config.flag()), FLAGS[0].get(NEW))) {
            added.add(batch);
        } else {
            out.add(batch);
        }
    }

    @Override
    public void finishCombining(BatchMaker out) {
        added.drain(out::add);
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
            adapt(mainSchema().isKnown() ? mainSchema() : asNew(side.schema()));
            List<Column> columns = lastFresh.names().stream()
                    .map(name -> Columns.named(side, oldName(name)))
                    .toList();
            int[] flags = new int[side.size()];
            Arrays.fill(flags, DELETED);
            return Batch.of(output, withFlags(columns, flags), side.size());
        }

        /** The old rows' fields under the names of the new, for when there is no new row to tell. */
        private Schema asNew(Schema old) {
            Map<String, String> newNames = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            oldNames.forEach((fresh, before) -> newNames.put(before, fresh));
            return Schema.of(old.fields().stream()
                    .map(field -> field.withName(newNames.getOrDefault(field.name(), field.name())))
                    .toList());
        }

        private void adapt(Schema fresh) {
            if (!fresh.equals(lastFresh)) {
                lastFresh = fresh;
                output = flagged(fresh, sideSchema());
                fields = compared(fresh);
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
