package io.stagecoach.stage.transform.relational.join;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Context;
import io.stagecoach.api.Default;
import io.stagecoach.api.Field;
import io.stagecoach.api.Inputs;
import io.stagecoach.api.Keys;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Stage;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import io.stagecoach.stage.transform.relational.Columns;
import io.stagecoach.stage.transform.relational.Names;
import io.stagecoach.stage.transform.relational.spill.Room;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds to each row some fields of the row with the same keys in another input. Each row gives exactly one. */
@Stage(name = "lookup")
public final class Lookup extends SideStage {
    /** What is taken when several rows have the key. */
    public enum OnSeveral {
        FIRST,
        LAST,
        FAIL
    }

    /**
     * @param keys the fields that must be equal
     * @param fields the fields to add, or a map from their new names to those in {@code with}; all but the keys if unset
     * @param defaults for added fields, the value that each has when no row matches, in place of NULL
     * @param onSeveral which of several matching rows is taken, in the order in which they came
     * @param nullsMatch whether a NULL key equals another, as in Kettle and not in SQL
     * @param memoryLimit the bytes of rows past which it spills to disk, even if the process has memory to spare
     */
    public record Config(
            Keys keys,
            Optional<Keys> fields,
            Map<String, String> defaults,
            @Default("last") OnSeveral onSeveral,
            boolean nullsMatch,
            Optional<Long> memoryLimit) {
        public Config {
            KeyPairs.requireSome(keys);
        }
    }

    private final Config config;
    private final Context context;

    public Lookup(Config config, Context context) {
        this.config = config;
        this.context = context;
    }

    @Override
    public Schema describe(Inputs inputs, String output) {
        refuseParts(inputs);
        KeyPairs.check(config.keys(), inputs, "keys");
        if (!inputs.side().isKnown() && config.fields().isEmpty()) {
            return Schema.UNKNOWN;
        }
        Additions additions = new Additions(inputs.main().schema(), inputs.side());
        return inputs.side().isKnown() ? inputs.main().schema().with(additions.appended.fields()) : Schema.UNKNOWN;
    }

    @Override
    boolean takesChanges() {
        return true;
    }

    @Override
    Batch needed(Batch side) {
        return config.fields().isEmpty() || !inputs().side().isKnown()
                ? side
                : Columns.only(
                        side,
                        Stream.concat(config.keys().other().stream(), config.fields().get().other().stream())
                                .toList());
    }

    @Override
    boolean keepsSide() {
        return false;
    }

    @Override
    Matching newMatching() {
        Rules.Take take = switch (config.onSeveral()) {
            case FIRST -> Rules.Take.FIRST;
            case LAST -> Rules.Take.LAST;
            case FAIL -> Rules.Take.ONLY;
        };
        Results results = new Results() {
            private @Nullable Additions additions;

            @Override
            public Batch matched(Batch main, Batch side, boolean[] found) {
                if (additions == null) {
                    additions = new Additions(mainSchema(), sideSchema());
                }
                return additions.addTo(main, side, found);
            }

            @Override
            public Batch unmatched(Batch side) {
                throw new IllegalStateException("a lookup keeps no row of its side input");
            }
        };
        Room room = new Room(context, config.memoryLimit());
        return new Matching(config.keys(), config.nullsMatch(), new Rules(take, true, false), results, room).inOrder();
    }

    /** The fields that are added, and their defaults. */
    private final class Additions {
        private final Appended appended;

        /** For each field, a column whose one row is its default. */
        private final List<Column> defaults = new ArrayList<>();

        Additions(Schema main, Schema side) {
            Set<String> keys = Names.setOf(config.keys().other());
            Keys wanted = config.fields()
                    .orElseGet(() -> Keys.of(
                            side.isKnown()
                                    ? side.names().stream()
                                            .filter(name -> !keys.contains(name))
                                            .toArray(String[]::new)
                                    : config.defaults().keySet().toArray(String[]::new)));
            Map<String, String> given = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            given.putAll(config.defaults());
            for (String name : given.keySet()) {
                if (!Names.setOf(wanted.own()).contains(name)) {
                    throw new StageException(
                                    "field-missing",
                                    "no field \"" + name + "\" is added." + Names.offer(name, wanted.own()))
                            .atOption("defaults");
                }
            }
            List<Field> sources = new ArrayList<>();
            for (int index = 0; index < wanted.own().size(); index++) {
                Field source = Names.require(side, wanted.other().get(index), Names.SIDE, "fields");
                Column fallback = read(given.get(wanted.own().get(index)), source);
                defaults.add(fallback);
                sources.add(source.withNullable(source.nullable() || fallback.isNull(0)));
            }
            appended = new Appended(main, sources, wanted.own());
        }

        private Column read(@Nullable String text, Field field) {
            ColumnBuilder value = new ColumnBuilder(Type.TEXT);
            value.add(text);
            return context.conversion().convert(value.build(), field.type(), (row, reason) -> {
                throw new StageException(
                                ValueException.CODE,
                                "the default of \"" + field.name() + "\" can't be read as " + field.type() + ": "
                                        + reason)
                        .atOption("defaults");
            });
        }

        Batch addTo(Batch main, Batch side, boolean[] found) {
            List<Column> columns = appended.columns(side, context.conversion());
            for (int index = 0; index < columns.size(); index++) {
                if (!defaults.get(index).isNull(0) || !main.onlyInserts()) {
                    columns.set(index, filled(columns.get(index), defaults.get(index), main, found));
                }
            }
            return appended.after(main, columns, schema -> schema.with(appended.fields()));
        }

        /** A change that lacks a key leaves that key as it is, so it must leave the added fields alone too. */
        private Column filled(Column column, Column fallback, Batch main, boolean[] found) {
            int[] from = new int[found.length];
            int[] rows = new int[found.length];
            for (int row = 0; row < found.length; row++) {
                from[row] = found[row] ? 0 : 1;
                rows[row] = found[row] ? row : 0;
            }
            for (String name :
                    main.onlyInserts() ? List.<String>of() : config.keys().own()) {
                Column key = Columns.named(main, name);
                for (int row = 0; key.hasAbsent() && row < found.length; row++) {
                    from[row] = key.isAbsent(row) && main.operation(row) != Operation.INSERT ? 2 : from[row];
                }
            }
            return Column.gather(column.type(), new @Nullable Column[] {column, fallback, null}, from, rows);
        }
    }
}
