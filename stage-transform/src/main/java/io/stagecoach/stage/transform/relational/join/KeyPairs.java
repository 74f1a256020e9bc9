package io.stagecoach.stage.transform.relational.join;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.Context;
import io.stagecoach.api.Inputs;
import io.stagecoach.api.Keys;
import io.stagecoach.api.Row;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import io.stagecoach.stage.transform.relational.Columns;
import io.stagecoach.stage.transform.relational.Names;
import io.stagecoach.stage.transform.relational.Rejections;
import io.stagecoach.stage.transform.relational.key.Family;
import io.stagecoach.stage.transform.relational.key.KeyBytes;
import io.stagecoach.stage.transform.relational.key.KeyPart;
import io.stagecoach.stage.transform.relational.spill.Keyed;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes the keys of two inputs so that equal values match, whatever their types. */
final class KeyPairs {
    private final Keys names;
    private final Context context;
    private final List<KeyPart> mainParts;
    private final List<KeyPart> sideParts;

    /** For each pair of fields, what the side input holds. */
    private final List<Set<Family>> sideFamilies = new ArrayList<>();

    /** For each pair of fields, what both are read as. */
    private final List<Family> common = new ArrayList<>();

    KeyPairs(Keys names, boolean nullsMatch, Context context) {
        this.names = names;
        this.context = context;
        this.mainParts = Collections.nCopies(names.own().size(), KeyPart.PLAIN);
        this.sideParts =
                nullsMatch ? mainParts : Collections.nCopies(names.own().size(), KeyPart.NULLS_FIRST);
        names.own().forEach(name -> sideFamilies.add(EnumSet.noneOf(Family.class)));
    }

    /** Refuses fields that are missing, or whose values could never be equal. */
    static void check(Keys names, Inputs inputs, String option) {
        for (int pair = 0; pair < names.own().size(); pair++) {
            Set<Family> own =
                    Family.of(Names.require(inputs.main().schema(), names.own().get(pair), Names.MAIN, option)
                            .type());
            Set<Family> other =
                    Family.of(Names.require(inputs.side(), names.other().get(pair), Names.SIDE, option)
                            .type());
            if (Family.common(own, other).isEmpty()) {
                throw mismatch(names, pair, own, other).atOption(option);
            }
        }
    }

    /** Whether both inputs' keys are known to compare as they are. Otherwise how they are read depends on the rows. */
    static boolean areAlike(Keys names, Inputs inputs) {
        return inputs.main().schema().isKnown()
                && inputs.side().isKnown()
                && IntStream.range(0, names.own().size()).allMatch(pair -> {
                    Set<Family> own = Family.of(
                            Names.require(inputs.main().schema(), names.own().get(pair), Names.MAIN, "keys")
                                    .type());
                    return !own.isEmpty()
                            && own.equals(Family.of(
                                    Names.require(inputs.side(), names.other().get(pair), Names.SIDE, "keys")
                                            .type()));
                });
    }

    /** For each row of either input one of so many parts, by keys that {@link #areAlike}. */
    static byte[] divide(Keys names, Batch batch, boolean side, int count) {
        List<Column> columns = (side ? names.other() : names.own())
                .stream().map(name -> Columns.compared(batch, name)).toList();
        return KeyPart.encode(Collections.nCopies(columns.size(), KeyPart.PLAIN), columns, batch.size())
                .parts(count);
    }

    static void requireSome(Keys names) {
        if (names.own().isEmpty()) {
            throw new IllegalArgumentException("`keys` must name a field to match rows by");
        }
    }

    private static StageException mismatch(Keys names, int pair, Set<Family> own, Set<Family> other) {
        return new StageException(
                "key-types-differ",
                "field \"%s\" holds %s, and \"%s\" of %s holds %s. Cast one of them with a `select` stage."
                        .formatted(
                                names.own().get(pair),
                                own.isEmpty() ? "no value" : Family.spell(own),
                                names.other().get(pair),
                                Names.SIDE,
                                Family.spell(other)));
    }

    void noteSide(Batch side) {
        for (int pair = 0; pair < sideFamilies.size(); pair++) {
            sideFamilies
                    .get(pair)
                    .addAll(Family.in(Columns.named(side, names.other().get(pair))));
        }
    }

    /** Decides how keys are read, once the side input has ended and the first batch of the main one has come. */
    void settle(Batch first) {
        for (int pair = 0; pair < sideFamilies.size(); pair++) {
            Set<Family> own = Family.in(Columns.named(first, names.own().get(pair)));
            Optional<Family> family = Family.common(own, sideFamilies.get(pair));
            if (family.isEmpty()) {
                throw mismatch(names, pair, own, sideFamilies.get(pair)).atOption("keys");
            }
            common.add(family.get());
        }
    }

    KeyBytes ofSide(Batch side) {
        List<Column> columns = new ArrayList<>();
        for (int pair = 0; pair < common.size(); pair++) {
            String name = names.other().get(pair);
            Column column = Columns.compared(side, name);
            Type type = common.get(pair).type();
            columns.add(
                    common.get(pair).covers(Family.in(column))
                            ? column
                            : context.conversion().convert(column, type, (row, reason) -> {
                                throw new ValueException("in " + Names.SIDE + ", "
                                        + Rejections.complaint(side.row(row), name, type, reason));
                            }));
        }
        return KeyPart.encode(sideParts, columns, side.size());
    }

    /** The rows and their keys, without those that are rejected because a key can't be read. */
    Keyed ofMain(Batch batch) {
        Rejections rejections = new Rejections(batch, context);
        List<Column> columns = new ArrayList<>();
        for (int pair = 0; pair < common.size(); pair++) {
            Column column = Columns.compared(batch, names.own().get(pair));
            Set<Family> own = Family.in(column);
            Family family = common.get(pair);
            if (family.covers(own) || sideFamilies.get(pair).isEmpty()) {
                columns.add(column);
            } else if (Family.common(own, EnumSet.of(family)).equals(Optional.of(family))) {
                columns.add(rejections.convert(names.own().get(pair), family.type()));
            } else {
                throw mismatch(names, pair, own, sideFamilies.get(pair)).atOption("keys");
            }
        }
        return new Keyed(batch, KeyPart.encode(mainParts, columns, batch.size())).keep(rejections.kept());
    }

    StageException duplicate(Row row) {
        String key = names.own().stream()
                .map(name -> name + " = " + Rejections.shown(row, name))
                .collect(Collectors.joining(", "));
        return new StageException(
                        "duplicate-key",
                        Names.SIDE + " has several rows for " + key
                                + ". Add to `keys`, or put a `distinct` stage before it.")
                .atOption("keys");
    }
}
