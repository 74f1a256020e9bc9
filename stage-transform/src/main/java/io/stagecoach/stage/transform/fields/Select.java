package io.stagecoach.stage.transform.fields;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Column;
import io.stagecoach.api.Context;
import io.stagecoach.api.Field;
import io.stagecoach.api.Inputs;
import io.stagecoach.api.Processor;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Stage;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import io.stagecoach.stage.transform.columns.Cast;
import io.stagecoach.stage.transform.columns.Faults;
import io.stagecoach.stage.transform.columns.NamedField;
import io.stagecoach.stage.transform.columns.TypeNames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps, drops, renames and casts fields. Every option names them as the input does. */
@Stage(name = "select")
public final class Select implements Processor {
    /**
     * @param keep the only fields to pass on, in this order
     * @param drop the fields to leave out
     * @param rename for each field, its new name
     * @param cast for each field, its new type, such as {@code bigint}, {@code decimal(10,2)} or {@code date}
     * @param formats for a field that is cast from text to a date or time, or back, a pattern such as {@code dd/MM/yyyy}
     * @param optional fields that the input may rightly lack in every row, which are then passed on as absent
     */
    public record Config(
            List<String> keep,
            List<String> drop,
            Map<String, String> rename,
            Map<String, String> cast,
            Map<String, String> formats,
            List<String> optional) {
        public Config {
            if (!keep.isEmpty() && !drop.isEmpty()) {
                throw new IllegalArgumentException("give `keep` or `drop`, not both");
            }
            if (keep.isEmpty() && drop.isEmpty() && rename.isEmpty() && cast.isEmpty() && optional.isEmpty()) {
                throw new IllegalArgumentException(
                        "give at least one of `keep`, `drop`, `rename`, `cast` and `optional`");
            }
        }
    }

    /** @param sources the input's index of each field of the output */
    private record Plan(Schema input, Schema output, List<Integer> sources, Map<Integer, Cast> casts) {}

    private final Config config;
    private final Context context;
    private final List<NamedField> named = new ArrayList<>();
    private final List<NamedField> kept;
    private final List<NamedField> dropped;
    private final Map<NamedField, String> renames = new LinkedHashMap<>();
    private final Map<NamedField, Cast> casts = new LinkedHashMap<>();
    private @Nullable Plan plan;

    public Select(Config config, Context context) {
        this.config = config;
        this.context = context;
        kept = config.keep().stream().map(name -> new NamedField(name, "keep")).toList();
        dropped =
                config.drop().stream().map(name -> new NamedField(name, "drop")).toList();
        config.rename().forEach((name, other) -> renames.put(new NamedField(name, "rename"), other));
    }

    @Override
    public Schema describe(Inputs inputs, String output) {
        open(inputs);
        Schema input = withOptional(inputs.main().schema());
        named.forEach(field -> field.typeIn(input));
        if (!input.isKnown()) {
            return input;
        }
        casts.forEach((field, cast) -> {
            if (cast.format() == null && !Cast.isPossible(field.typeIn(input), cast.type())) {
                throw new StageException(
                                "bad-option",
                                "\"" + field.name() + "\" is " + field.typeIn(input) + ", which can't be cast to "
                                        + cast.type())
                        .atOption("cast");
            }
        });
        Plan described = plan(input);
        requirePassed(renames.keySet(), described, "rename");
        requirePassed(casts.keySet(), described, "cast");
        if (described.sources().isEmpty()) {
            throw new StageException("bad-option", "no field would be left").atOption("drop");
        }
        return described.output();
    }

    private Schema withOptional(Schema input) {
        return input.with(config.optional().stream()
                .filter(name -> input.indexOf(name) < 0)
                .map(name -> Field.of(name, Type.ANY))
                .toList());
    }

    private Batch withOptional(Batch given) {
        Schema schema = withOptional(given.schema());
        int added = schema.size() - given.schema().size();
        return added == 0
                ? given
                : given.withAdded(schema, Collections.nCopies(added, Column.absent(Type.ANY, given.size())));
    }

    private static void requirePassed(Set<NamedField> fields, Plan plan, String option) {
        for (NamedField field : fields) {
            if (!plan.sources().contains(field.indexIn(plan.input()))) {
                throw new StageException(
                                "bad-option", "\"" + field.name() + "\" is not among the fields that are passed on")
                        .atOption(option);
            }
        }
    }

    @Override
    public void open(Inputs inputs) {
        casts.clear();
        Cast.of(config.cast(), "cast", config.formats())
                .forEach((name, cast) -> casts.put(new NamedField(name, "cast"), cast));
        named.clear();
        Stream.of(kept, dropped, renames.keySet(), casts.keySet()).forEach(named::addAll);
    }

    private Plan plan(Schema input) {
        List<Integer> sources = new ArrayList<>(
                kept.isEmpty()
                        ? IntStream.range(0, input.size()).boxed().toList()
                        : kept.stream()
                                .map(field -> field.indexIn(input))
                                .filter(index -> index >= 0)
                                .distinct()
                                .toList());
        sources.removeAll(dropped.stream().map(field -> field.indexIn(input)).toList());
        Map<Integer, String> newNames = byIndex(renames, input);
        Map<Integer, Cast> newTypes = byIndex(casts, input);
        List<Field> fields = new ArrayList<>();
        Map<String, String> identifying = new HashMap<>();
        for (int source : sources) {
            Field field = input.field(source);
            String name = newNames.getOrDefault(source, field.name());
            Cast cast = newTypes.get(source);
            // Empty text is NULL in most other types.
            fields.add(
                    cast == null
                            ? field.withName(name)
                            : new Field(
                                    name,
                                    cast.type(),
                                    field.nullable()
                                            || TypeNames.holdsText(field.type())
                                            || field.type().kind() == Type.Kind.ANY));
            if (cast == null || !mayRound(field.type(), cast)) {
                identifying.put(field.name(), name);
            }
        }
        if (fields.stream().map(Field::name).distinct().count() < fields.size()) {
            throw new StageException(
                            "duplicate-field",
                            "two fields would have one name: "
                                    + fields.stream().map(Field::name).toList())
                    .atOption("rename");
        }
        List<String> key = identifying.keySet().containsAll(input.key())
                ? input.key().stream()
                        .map(name -> identifying.getOrDefault(name, name))
                        .toList()
                : List.of();
        return new Plan(input, Schema.of(fields).withKey(key), sources, newTypes);
    }

    /** Whether the cast may make one value of two that differ. */
    private static boolean mayRound(Type from, Cast cast) {
        Type to = cast.type();
        boolean rounds = TypeNames.isFloating(to) || (to.kind() == Type.Kind.DECIMAL && to.precision() > 0);
        return (rounds && from.kind() != Type.Kind.INTEGER) || (cast.format() != null && to.kind() == Type.Kind.TEXT);
    }

    private static <T> Map<Integer, T> byIndex(Map<NamedField, T> byName, Schema schema) {
        Map<Integer, T> result = new HashMap<>();
        byName.forEach((field, value) -> result.put(field.indexIn(schema), value));
        return result;
    }

    @Override
    public void process(Batch given, BatchMaker out) {
        Batch batch = withOptional(given);
        named.forEach(field -> field.expectIn(batch, context));
        if (plan == null || !plan.input().equals(batch.schema())) {
            plan = plan(batch.schema());
        }
        Faults faults = new Faults(batch.size());
        List<Column> columns = new ArrayList<>();
        for (int source : plan.sources()) {
            Cast cast = plan.casts().get(source);
            Column column = batch.column(source);
            columns.add(
                    cast == null
                            ? column
                            : cast.apply(column, batch.schema().field(source).name(), context.conversion(), faults));
        }
        out.add(faults.sift(batch, batch.withColumns(plan.output(), columns), context));
    }
}
