package io.stagecoach.stage.transform.fuzzy;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Context;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Default;
import io.stagecoach.api.Field;
import io.stagecoach.api.Inputs;
import io.stagecoach.api.JoiningProcessor;
import io.stagecoach.api.Keys;
import io.stagecoach.api.Range;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Stage;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import io.stagecoach.stage.transform.columns.Batches;
import io.stagecoach.stage.transform.columns.Fault;
import io.stagecoach.stage.transform.columns.Faults;
import io.stagecoach.stage.transform.columns.NamedField;
import io.stagecoach.stage.transform.columns.Options;
import io.stagecoach.stage.transform.relational.Columns;
import io.stagecoach.stage.transform.relational.Union;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives each row the most similar text of another input, and a measure of how alike they are. */
@Stage(name = "fuzzy-match")
public final class FuzzyMatch implements JoiningProcessor {
    private static final int USUAL_DISTANCE = 5;

    /**
     * @param keys the field to match, or a map from it to the candidates' field
     * @param algorithm how to compare
     * @param min the least distance or similarity of a match; 0 by default
     * @param max the greatest distance, 5 by default, or similarity, 1 by default
     * @param ignoreCase whether letter case makes no difference
     * @param match the field for the best candidate's text
     * @param measure the field for its distance, similarity or phonetic code
     * @param fields further fields of the candidate: a list, or a map from the names to give them to their own
     */
    public record Config(
            Keys keys,
            @Default("levenshtein") Algorithm algorithm,
            @Nullable @Range(min = 0) BigDecimal min,
            @Nullable @Range(min = 0) BigDecimal max,
            boolean ignoreCase,
            @Default("match") String match,
            @Default("measure") String measure,
            @Nullable Keys fields) {
        public Config {
            if (keys.own().size() != 1) {
                throw new IllegalArgumentException(
                        "`keys` must name one field; to match on several, join them with `compute`");
            }
            for (BigDecimal bound : Stream.of(min, max).filter(Objects::nonNull).toList()) {
                if (algorithm.isPhonetic()) {
                    throw new IllegalArgumentException(
                            "a phonetic algorithm takes no `min` or `max`: codes are equal or not");
                } else if (algorithm.isDistance()
                        ? bound.stripTrailingZeros().scale() > 0
                        : bound.compareTo(BigDecimal.ONE) > 0) {
                    throw new IllegalArgumentException(
                            "`min` and `max` are whole numbers for a distance, and from 0 to 1 for jaro-winkler");
                }
            }
            if (min != null && min.doubleValue() > upperBound(algorithm, max)) {
                throw new IllegalArgumentException("`min` is above `max`");
            }
            Options.requireDistinct(
                    Stream.concat(Stream.of(match, measure), fields == null ? Stream.empty() : fields.own().stream()));
        }
    }

    private final Config config;
    private final Context context;
    private final Measure measure;
    private final Candidates candidates;
    private final NamedField key;

    /** The candidates' key and then their further fields, with the name that each gets. */
    private final Map<String, NamedField> taken = new LinkedHashMap<>();

    private final Union sideSeen = new Union();
    private Schema side = Schema.UNKNOWN;

    public FuzzyMatch(Config config, Context context) {
        this.config = config;
        this.context = context;
        double min = config.min() == null ? 0 : config.min().doubleValue();
        measure =
                new Measure(config.algorithm(), min, upperBound(config.algorithm(), config.max()), config.ignoreCase());
        candidates = new Candidates(measure, context);
        key = new NamedField(config.keys().own().get(0), "keys");
        taken.put(config.match(), new NamedField(config.keys().other().get(0), "keys"));
        Keys fields = Objects.requireNonNullElse(config.fields(), Keys.of());
        for (int index = 0; index < fields.own().size(); index++) {
            taken.put(fields.own().get(index), new NamedField(fields.other().get(index), "fields"));
        }
    }

    private static double upperBound(Algorithm algorithm, @Nullable BigDecimal max) {
        return max != null ? max.doubleValue() : algorithm.isDistance() ? USUAL_DISTANCE : 1;
    }

    @Override
    public Schema describe(Inputs inputs, String output) {
        Schema main = inputs.main().schema();
        key.typeIn(main);
        requireFreeNames(main);
        List<Field> added = new ArrayList<>();
        taken.forEach((name, field) -> added.add(Field.of(name, field.typeIn(inputs.side()))));
        added.set(0, Field.of(config.match(), Type.TEXT));
        added.add(1, Field.of(config.measure(), config.algorithm().measureType()));
        return main.with(added);
    }

    private void requireFreeNames(Schema main) {
        for (String name : Stream.concat(taken.keySet().stream(), Stream.of(config.measure()))
                .toList()) {
            if (main.indexOf(name) >= 0) {
                String option =
                        name.equals(config.match()) ? "match" : name.equals(config.measure()) ? "measure" : "fields";
                String other = option.equals("fields") ? "{best_" + name + ": " + name + "}" : "best_" + name;
                throw new StageException(
                                "duplicate-field",
                                "the input already has a field \"" + name + "\". Give the new one another name, as in `"
                                        + option + ": " + other + "`.")
                        .atOption(option);
            }
        }
    }

    @Override
    public void open(Inputs inputs) {
        side = inputs.side();
    }

    @Override
    public void load(Batch batch) {
        List<Column> columns = new ArrayList<>();
        sideSeen.add(batch);
        taken.values().forEach(field -> columns.add(Columns.compared(batch, field.name())));
        columns.set(0, texts(columns.get(0), (row, reason) -> {
            throw new StageException("too-long", "a candidate can't be matched: " + reason).atOption("with");
        }));
        List<Field> fields = new ArrayList<>();
        taken.keySet()
                .forEach(name ->
                        fields.add(Field.of(name, columns.get(fields.size()).type())));
        candidates.add(Batch.of(Schema.of(fields), columns, batch.size()));
    }

    private Column texts(Column column, Conversion.Failures failures) {
        return context.conversion().convert(column, Type.text(Word.MAX_LENGTH), failures);
    }

    @Override
    public void process(Batch batch, BatchMaker out) {
        requireFreeNames(batch.schema());
        taken.values().forEach(field -> field.typeIn(sideSeen.schema()));
        Faults faults = new Faults(batch.size());
        Column keys = texts(
                key.columnIn(batch, context),
                (row, reason) ->
                        faults.add(row, new Fault("too-long", key.name(), "the text can't be matched: " + reason)));
        @Nullable String[] texts = new String[batch.size()];
        Arrays.setAll(texts, row -> (String) keys.get(row));
        @Nullable Search[] searches = candidates.search(texts);
        Batch changed = batch;
        int index = 0;
        for (Map.Entry<String, NamedField> field : taken.entrySet()) {
            Type type = index == 0 ? Type.TEXT : field.getValue().typeIn(side);
            changed = Batches.with(changed, field.getKey(), valuesOfBest(searches, index, type));
            if (index++ == 0) {
                changed = Batches.with(changed, config.measure(), measures(searches));
            }
        }
        out.add(faults.sift(batch, changed, context));
    }

    private static Column valuesOfBest(@Nullable Search[] searches, int index, Type type) {
        ColumnBuilder values = new ColumnBuilder(type, searches.length);
        for (Search search : searches) {
            Candidate best = search == null ? null : search.best();
            if (best == null || best.batch().column(index).isNull(best.row())) {
                values.addNull();
            } else {
                values.add(best.batch().column(index), best.row());
            }
        }
        return values.build();
    }

    private Column measures(@Nullable Search[] searches) {
        ColumnBuilder values = new ColumnBuilder(config.algorithm().measureType(), searches.length);
        for (Search search : searches) {
            values.add(search == null || search.best() == null ? null : measure.shown(search.word, search.cost()));
        }
        return values.build();
    }
}
