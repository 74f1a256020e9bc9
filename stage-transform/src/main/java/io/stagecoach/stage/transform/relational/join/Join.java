package io.stagecoach.stage.transform.relational.join;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.Context;
import io.stagecoach.api.Default;
import io.stagecoach.api.DividingProcessor;
import io.stagecoach.api.Field;
import io.stagecoach.api.Inputs;
import io.stagecoach.api.Keys;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Stage;
import io.stagecoach.api.Type;
import io.stagecoach.stage.transform.relational.Columns;
import io.stagecoach.stage.transform.relational.Names;
import io.stagecoach.stage.transform.relational.spill.Room;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pairs each row with every row of another input that has the same keys. Neither needs to be sorted. */
@Stage(name = "join")
public final class Join extends SideStage implements DividingProcessor {
    /** Which rows are kept even if they match none. */
    public enum Kind {
        INNER,
        LEFT,
        RIGHT,
        FULL
    }

    /**
     * @param keys the fields that must be equal
     * @param kind whose rows are kept if they match none: the input is the left, and {@code with} the right
     * @param nullsMatch whether a NULL key equals another, as in Kettle and not in SQL
     * @param memoryLimit the bytes of rows past which it spills to disk, even if the process has memory to spare
     */
    public record Config(Keys keys, @Default("inner") Kind kind, boolean nullsMatch, Optional<Long> memoryLimit) {
        public Config {
            KeyPairs.requireSome(keys);
        }
    }

    private final Config config;
    private final Context context;
    private final boolean keepsLeft;
    private final boolean keepsRight;

    public Join(Config config, Context context) {
        this.config = config;
        this.context = context;
        this.keepsLeft = config.kind() == Kind.LEFT || config.kind() == Kind.FULL;
        this.keepsRight = config.kind() == Kind.RIGHT || config.kind() == Kind.FULL;
    }

    @Override
    public Schema describe(Inputs inputs, String output) {
        refuseParts(inputs);
        KeyPairs.check(config.keys(), inputs, "keys");
        Schema left = inputs.main().schema();
        Schema right = inputs.side();
        return left.isKnown() && right.isKnown() ? joined(left, right, appended(left, right)) : Schema.UNKNOWN;
    }

    private static Appended appended(Schema left, Schema right) {
        return new Appended(left, right.fields(), right.names());
    }

    private Schema joined(Schema left, Schema right, Appended appended) {
        List<Field> fields = new ArrayList<>();
        left.fields().forEach(field -> fields.add(field.withNullable(field.nullable() || keepsRight)));
        appended.fields().forEach(field -> fields.add(field.withNullable(field.nullable() || keepsLeft)));
        List<String> rightKey = right.key().stream()
                .map(name -> appended.fields().get(right.indexOf(name)).name())
                .toList();
        List<String> key = List.of();
        if (!keepsRight
                && !left.key().isEmpty()
                && isUnique(right, config.keys().other())) {
            key = left.key();
        } else if (!keepsLeft
                && !rightKey.isEmpty()
                && isUnique(left, config.keys().own())) {
            key = rightKey;
        } else if (config.kind() == Kind.INNER && !left.key().isEmpty() && !rightKey.isEmpty()) {
            key = Stream.concat(left.key().stream(), rightKey.stream()).toList();
        }
        return Schema.of(fields).withKey(key);
    }

    private static boolean isUnique(Schema schema, List<String> fields) {
        return !schema.key().isEmpty() && Names.setOf(fields).containsAll(schema.key());
    }

    @Override
    boolean keepsSide() {
        return keepsRight;
    }

    @Override
    Matching newMatching() {
        return new Matching(
                config.keys(),
                config.nullsMatch(),
                new Rules(Rules.Take.ALL, keepsLeft, keepsRight),
                new Joined(),
                new Room(context, config.memoryLimit()));
    }

    @Override
    public boolean canDivide(Inputs inputs) {
        return KeyPairs.areAlike(config.keys(), inputs);
    }

    @Override
    public byte[] divide(Batch batch, boolean side, int count) {
        return KeyPairs.divide(config.keys(), batch, side, count);
    }

    private final class Joined implements Results {
        private @Nullable Appended appended;

        @Override
        public Batch matched(Batch main, Batch side, boolean[] found) {
            if (appended == null) {
                appended = appended(mainSchema(), sideSchema());
            }
            Appended right = appended;
            return right.after(
                    main, right.columns(side, context.conversion()), left -> joined(left, sideSchema(), right));
        }

        @Override
        public Batch unmatched(Batch side) {
            Schema left = mainSchema().isKnown()
                    ? mainSchema()
                    : Schema.of(config.keys().own().stream()
                            .distinct()
                            .map(name -> Field.of(name, Type.ANY))
                            .toList());
            List<Column> nulls = left.fields().stream()
                    .map(field -> Columns.nulls(field.type(), side.size()))
                    .toList();
            if (appended == null) {
                appended = appended(left, sideSchema());
            }
            return matched(Batch.of(left, nulls, side.size()), side, new boolean[0]);
        }
    }
}
