package io.stagecoach.stage.transform.relational.join;

import io.stagecoach.api.Field;
import io.stagecoach.api.Keys;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import io.stagecoach.stage.transform.relational.Names;
import io.stagecoach.stage.transform.relational.Union;
import io.stagecoach.stage.transform.relational.key.Family;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Which fields of a diff's two inputs belong together, and the output's fields. */
final class DiffLayout {
    private final Diff.Config config;

    /** The name among the old rows of each field that the options name. */
    private final Map<String, String> oldNames = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    DiffLayout(Diff.Config config) {
        this.config = config;
        for (Keys names : List.of(config.fields().orElse(Keys.of()), config.keys())) {
            IntStream.range(0, names.own().size())
                    .forEach(pair ->
                            oldNames.put(names.own().get(pair), names.other().get(pair)));
        }
    }

    Keys compared(Schema fresh) {
        return config.fields()
                .orElseGet(() -> Keys.of(fresh.names().stream()
                        .filter(name -> !oldNames.containsKey(name))
                        .toArray(String[]::new)));
    }

    String oldName(String name) {
        return oldNames.getOrDefault(name, name);
    }

    /** The new rows' fields, wide enough for the values of deleted rows, and the flag. */
    Schema flagged(Schema fresh, Schema old) {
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

    /** The old rows' fields under the names of the new, for when there is no new row to tell. */
    Schema asNew(Schema old) {
        Map<String, String> newNames = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        oldNames.forEach((fresh, before) -> newNames.put(before, fresh));
        return Schema.of(old.fields().stream()
                .map(field -> field.withName(newNames.getOrDefault(field.name(), field.name())))
                .toList());
    }
}
