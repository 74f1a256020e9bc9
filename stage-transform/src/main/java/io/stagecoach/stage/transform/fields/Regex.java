package io.stagecoach.stage.transform.fields;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Context;
import io.stagecoach.api.Default;
import io.stagecoach.api.Inputs;
import io.stagecoach.api.Processor;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Stage;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import io.stagecoach.stage.transform.columns.Batches;
import io.stagecoach.stage.transform.columns.Cast;
import io.stagecoach.stage.transform.columns.Faults;
import io.stagecoach.stage.transform.columns.NamedField;
import io.stagecoach.stage.transform.columns.Options;
import io.stagecoach.stage.transform.text.Finder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells whether a field matches a regular expression, and puts what its groups capture into fields. */
@Stage(name = "regex")
public final class Regex implements Processor {
    /** How much of a value has to match. */
    public enum Match {
        WHOLE,
        CONTAINS
    }

    /**
     * @param field the field to test
     * @param pattern a regular expression in RE2's syntax
     * @param match whether the whole value must match, or any part of it
     * @param ignoreCase whether letters match in either case
     * @param result the boolean field to add
     * @param captures for each field to fill, its type. They take the groups of their names, or else all groups in order
     * @param formats for a captured date or time, a pattern such as {@code dd/MM/yyyy}
     */
    public record Config(
            String field,
            String pattern,
            @Default("whole") Match match,
            boolean ignoreCase,
            @Default("matched") String result,
            Map<String, String> captures,
            Map<String, String> formats) {
        public Config {
            Options.requireDistinct(Stream.concat(Stream.of(result), captures.keySet().stream()));
        }
    }

    private record Capture(String name, int group, Cast cast, ColumnBuilder texts) {}

    private final Config config;
    private final Context context;
    private final NamedField field;
    private final List<Capture> captures = new ArrayList<>();
    private @Nullable Finder finder;

    public Regex(Config config, Context context) {
        this.config = config;
        this.context = context;
        field = new NamedField(config.field(), "field");
    }

    @Override
    public Schema describe(Inputs inputs, String output) {
        open(inputs);
        field.typeIn(inputs.main().schema());
        Schema schema = Batches.with(inputs.main().schema(), config.result(), Type.BOOLEAN);
        for (Capture capture : captures) {
            schema = Batches.with(schema, capture.name(), capture.cast().type());
        }
        return schema;
    }

    @Override
    public void open(Inputs inputs) {
        Finder compiled = Options.read("pattern", () -> new Finder(config.pattern(), config.ignoreCase()));
        finder = compiled;
        Map<String, Integer> named = compiled.namedGroups();
        Set<String> wanted = config.captures().keySet();
        if (!named.keySet().containsAll(wanted)
                && (wanted.size() != compiled.groupCount() || !Collections.disjoint(named.keySet(), wanted))) {
            throw new StageException(
                            "bad-option",
                            "the pattern has " + compiled.groupCount() + " groups for " + wanted.size()
                                    + " captures. Give each group a field, write (?:...) for one that has none, or name a group after each field: (?<name>...).")
                    .atOption("captures");
        }
        captures.clear();
        Cast.of(config.captures(), "captures", config.formats())
                .forEach((name, cast) -> captures.add(new Capture(
                        name, named.getOrDefault(name, captures.size() + 1), cast, new ColumnBuilder(Type.TEXT))));
    }

    @Override
    public void process(Batch batch, BatchMaker out) {
        Faults faults = new Faults(batch.size());
        Column texts = new Cast(Type.TEXT, null)
                .apply(field.columnIn(batch, context), field.name(), context.conversion(), faults);
        Finder matcher = requireNonNull(finder);
        ColumnBuilder results = new ColumnBuilder(Type.BOOLEAN, batch.size());
        for (int row = 0; row < batch.size(); row++) {
            boolean matched =
                    texts.get(row) instanceof String text && matcher.match(text, config.match() == Match.WHOLE);
            results.addPacked(matched ? 1 : 0);
            for (Capture capture : captures) {
                if (texts.isAbsent(row)) {
                    capture.texts().addAbsent();
                } else {
                    capture.texts().add(matched ? matcher.group(capture.group()) : null);
                }
            }
        }
        Batch changed = Batches.with(batch, config.result(), results.build());
        for (Capture capture : captures) {
            changed = Batches.with(
                    changed,
                    capture.name(),
                    capture.cast().apply(capture.texts().build(), capture.name(), context.conversion(), faults));
        }
        out.add(faults.sift(batch, changed, context));
    }
}
