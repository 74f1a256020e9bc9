package io.stagecoach.stage.transform.route;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Context;
import io.stagecoach.api.Inputs;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Stage;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Template;
import io.stagecoach.api.Type;
import io.stagecoach.stage.transform.columns.Batches;
import io.stagecoach.stage.transform.columns.Fault;
import io.stagecoach.stage.transform.columns.Faults;
import io.stagecoach.stage.transform.columns.NamedField;
import io.stagecoach.stage.transform.expression.Formula;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends each row to the output of the first case that it meets. */
@Stage(name = "switch")
public final class Switch extends Router {
    /**
     * @param cases for each output, a SQL condition or a list of which one must hold; with {@code field}, a value or a
     *     list of values. An output may be named {@code main}
     * @param field the field whose value picks the case
     * @param otherwise the output of the rows that meet no case; without it they are error rows
     * @param discard the outputs whose rows are meant to go nowhere
     */
    public record Config(
            Map<String, List<Template>> cases,
            @Nullable String field,
            @Nullable String otherwise,
            List<String> discard) {
        public Config {
            if (cases.isEmpty() || cases.values().stream().anyMatch(List::isEmpty)) {
                throw new IllegalArgumentException(
                        "`cases` must give each output a condition or value, as in `cases: {adults: age >= 18}`");
            }
            for (String name : discard) {
                if (!cases.containsKey(name) && !name.equals(otherwise)) {
                    throw new IllegalArgumentException(
                            "`discard` names \"" + name + "\", which is neither a case nor `otherwise`");
                }
            }
        }
    }

    /** @param output its place among the {@link #names} */
    private record Case(Formula condition, int output) {}

    private final Config config;
    private final List<String> names;
    private final List<Case> cases = new ArrayList<>();

    public Switch(Config config, Context context) {
        super(context);
        this.config = config;
        names = Stream.concat(config.cases().keySet().stream(), Stream.ofNullable(config.otherwise()))
                .distinct()
                .toList();
    }

    @Override
    public List<String> outputs() {
        for (String name : names) {
            if (name.isBlank() || name.contains(".")) {
                throw new StageException(
                                "bad-option", "\"" + name + "\" can't name an output: it is blank or holds a dot")
                        .atOption("cases");
            }
        }
        return names.stream()
                .filter(name ->
                        !name.equals(BatchMaker.MAIN) && !config.discard().contains(name))
                .toList();
    }

    @Override
    public List<String> requiredOutputs() {
        return names.stream().filter(name -> !config.discard().contains(name)).toList();
    }

    @Override
    public void open(Inputs inputs) {
        Schema schema = inputs.main().schema();
        String field = config.field();
        cases.clear();
        config.cases().forEach((name, given) -> {
            for (Template text : field == null ? given : List.of(isAmong(field, given, schema))) {
                cases.add(new Case(
                        new Formula(text, "cases", "case " + name, true, schema, context), names.indexOf(name)));
            }
        });
    }

    /** A field without a type of its own is compared as text, since no one type would suit all the cases. */
    private static Template isAmong(String field, List<Template> choices, Schema schema) {
        boolean typed = new NamedField(field, "field").typeIn(schema).kind() != Type.Kind.ANY;
        List<String> texts = new ArrayList<>(List.of("\"", typed ? "\" in ('" : "\"::text in ('"));
        texts.addAll(Collections.nCopies(choices.size() - 1, "','"));
        texts.add("')");
        return new Template(
                texts,
                Stream.concat(Stream.of(field), choices.stream().map(Switch::plain))
                        .toList());
    }

    private static String plain(Template value) {
        return IntStream.range(0, value.values().size())
                .mapToObj(index -> value.values().get(index) + value.texts().get(index + 1))
                .collect(Collectors.joining("", value.texts().get(0), ""));
    }

    @Override
    public void process(Batch whole, BatchMaker out) {
        Formula.inParts(whole, batch -> {
            Faults faults = new Faults(batch.size());
            int[] routes = route(batch, faults);
            faults.reject(batch, context);
            for (int index = 0; index < names.size(); index++) {
                int output = index;
                String name = names.get(output);
                Batch rows = Batches.where(batch, row -> routes[row] == output);
                context.count("to " + name, rows.size());
                if (!config.discard().contains(name)) {
                    out.to(name).add(rows);
                }
            }
        });
    }

    /** Each row's output, or -1 if it has gained a fault. */
    private int[] route(Batch batch, Faults faults) {
        int[] routes = new int[batch.size()];
        Arrays.fill(routes, -1);
        for (Case next : cases) {
            Faults failures = new Faults(batch.size());
            boolean[] met = meeting(next.condition(), batch, failures);
            for (int row = 0; row < routes.length; row++) {
                if (routes[row] < 0 && faults.get(row) == null) {
                    faults.add(row, failures.get(row));
                    routes[row] = met[row] ? next.output() : -1;
                }
            }
        }
        int otherwise = config.otherwise() == null ? -1 : names.indexOf(config.otherwise());
        Fault unmatched = otherwise < 0
                ? new Fault(
                        "no-case",
                        config.field(),
                        "the row meets no case; `otherwise` can name an output for such rows")
                : null;
        for (int row = 0; row < routes.length; row++) {
            if (routes[row] < 0 && faults.get(row) == null) {
                routes[row] = otherwise;
                faults.add(row, unmatched);
            }
        }
        return routes;
    }
}
