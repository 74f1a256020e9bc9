package io.stagecoach.stage.transform.expression;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Context;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Template;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import io.stagecoach.stage.transform.columns.Batches;
import io.stagecoach.stage.transform.columns.Fault;
import io.stagecoach.stage.transform.columns.Faults;
import io.stagecoach.stage.transform.columns.NamedField;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * The expression in one option of a stage; for one thread.
 *
 * <p>It is typed anew for each combination of types that its fields turn out to have. Where a column's values are of
 * several types, the rows of each are evaluated apart, so a row's result never depends on the others in its batch.
 */
public final class Formula {
    private static final String NOW = "now";
    private static final int MAX_PLANS = 256;

    private final Syntax syntax;
    private final String option;
    private final String label;
    private final boolean condition;
    private final Context context;
    private final Times times;
    private final List<NamedField> fields = new ArrayList<>();
    private final Map<List<Optional<Type>>, Node> plans = new HashMap<>();
    private final Type type;

    /**
     * @param label what messages call the expression
     * @param condition whether it has to be true or false
     * @param input the described schema
     * @throws StageException at the option, if the expression is wrong for that schema
     */
    public Formula(Template text, String option, String label, boolean condition, Schema input, Context context) {
        this.option = option;
        this.label = label;
        this.condition = condition;
        this.context = context;
        times = new Times(
                new Typing(context.conversion()),
                context.shared(NOW).map(Instant::parse).orElseGet(Formula::now));
        try {
            syntax = new Syntax(text);
            type = plan(index -> Optional.of(fields.get(index).typeIn(input))).type();
        } catch (IllegalArgumentException | Translator.Refusal e) {
            throw new StageException("bad-expression", label + ": " + e.getMessage(), e).atOption(option);
        }
    }

    /** Fixes {@code now()} for all of a stage's lanes. Call it as the run begins. */
    public static void begin(Context context) {
        if (context.shared(NOW).isEmpty()) {
            context.share(NOW, now().toString());
        }
    }

    private static Instant now() {
        return Instant.now().truncatedTo(ChronoUnit.MICROS);
    }

    /**
     * Hands a batch to work that evaluates formulas, in halves if their results are too large. The work must evaluate
     * them all before it adds or rejects a row.
     */
    public static void inParts(Batch batch, Consumer<Batch> work) {
        try {
            work.accept(batch);
        } catch (Node.Overgrown e) {
            inParts(Batches.where(batch, row -> row < batch.size() / 2), work);
            inParts(Batches.where(batch, row -> row >= batch.size() / 2), work);
        }
    }

    /** The result's type for the described schema. */
    public Type type() {
        return type;
    }

    /** The result in each row. It is NULL in those that gain a fault, and absent where a field's absence made it NULL. */
    public Column evaluate(Batch batch, Faults faults) {
        List<Column> columns =
                fields.stream().map(field -> field.columnIn(batch, context)).toList();
        Vector result = columns.stream().anyMatch(column -> column.type().kind() == Type.Kind.ANY)
                ? Mixed.evaluate(columns, batch.size(), this::evaluate)
                : evaluate(columns.stream().map(Optional::of).toList(), batch.size());
        for (int row = 0; !result.faults().isEmpty() && row < batch.size(); row++) {
            Fault fault = result.fault(row);
            if (fault != null) {
                faults.add(row, new Fault(fault.code(), fault.field(), label + ": " + fault.message()));
            }
        }
        List<Column> lacking = columns.stream().filter(Column::hasAbsent).toList();
        return result.mask() != 0 && lacking.isEmpty() ? result.column() : spelledOut(result, lacking, batch.size());
    }

    private static Column spelledOut(Vector result, List<Column> lacking, int size) {
        ColumnBuilder out = new ColumnBuilder(result.column().type(), size);
        for (int row = 0; row < size; row++) {
            boolean absent = false;
            for (Column column : lacking) {
                absent |= column.isAbsent(row) && result.isNull(row);
            }
            if (absent) {
                out.addAbsent();
            } else {
                out.add(result.column(), row & result.mask());
            }
            Node.requireRoom(out, size);
        }
        return out.build();
    }

    /** @param columns nothing for a field that is NULL throughout, and has no type */
    private Vector evaluate(List<Optional<Column>> columns, int size) {
        if (plans.size() == MAX_PLANS) {
            plans.clear();
        }
        List<Optional<Type>> types =
                columns.stream().map(column -> column.map(Column::type)).toList();
        return plans.computeIfAbsent(types, this::planOrFault).body().evaluate(columns, size);
    }

    private Node planOrFault(List<Optional<Type>> types) {
        try {
            return plan(types::get);
        } catch (IllegalArgumentException | Translator.Refusal e) {
            return Node.rows(Type.BOOLEAN, List.of(), (values, row, out, faults) -> {
                throw new ValueException(String.valueOf(e.getMessage()));
            });
        }
    }

    private Node plan(IntFunction<Optional<Type>> types) {
        Function<String, Node> resolve = name -> {
            int index = indexOf(name);
            return types.apply(index)
                    .map(known -> Node.field(name, index, known))
                    .orElseGet(() -> Node.literal(null));
        };
        Node root = new Translator(syntax, resolve, times).translate(syntax.tree());
        return condition ? times.typing().condition(root) : root;
    }

    private int indexOf(String name) {
        for (int index = 0; index < fields.size(); index++) {
            if (fields.get(index).name().equals(name)) {
                return index;
            }
        }
        fields.add(new NamedField(name, option));
        return fields.size() - 1;
    }
}
