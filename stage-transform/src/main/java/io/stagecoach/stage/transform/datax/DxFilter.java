package io.stagecoach.stage.transform.datax;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Column;
import io.stagecoach.api.Context;
import io.stagecoach.api.Inputs;
import io.stagecoach.api.Processor;
import io.stagecoach.api.Range;
import io.stagecoach.api.Row;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Speller;
import io.stagecoach.api.Spelling;
import io.stagecoach.api.Stage;
import io.stagecoach.api.ValueException;
import io.stagecoach.datax.api.Cells;
import io.stagecoach.datax.api.Records;
import io.stagecoach.stage.transform.columns.Batches;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Drops the rows in which a field meets a condition, as DataX's dx_filter does. */
@Stage(name = "dx-filter")
public final class DxFilter implements Processor {
    private static final List<String> OPERATORS = List.of("like", "not like", "=", "==", "!=", "<", "<=", ">", ">=");

    /**
     * @param columnIndex the field's place, from 0
     * @param operator {@code like}, {@code not like}, {@code =}, {@code !=} or an ordering such as {@code >=}
     * @param value what to compare with: a Java regular expression for {@code like}, and milliseconds since 1970 for a time
     * @param text how a time or bytes in the field become text
     */
    public record Config(@Range(min = 0) int columnIndex, String operator, String value, Spelling text) {
        public Config {
            operator = operator.toLowerCase(Locale.ROOT);
            if (!OPERATORS.contains(operator)) {
                throw new IllegalArgumentException("the operator is one of " + String.join(", ", OPERATORS));
            }
            if (value.isEmpty()) {
                throw new IllegalArgumentException("the value to compare with can't be empty");
            }
            if (operator.endsWith("like")) {
                Pattern unused = Pattern.compile(value);
            }
        }
    }

    private final Config config;
    private final Context context;
    private final Speller speller;
    private final @Nullable Pattern pattern;

    public DxFilter(Config config, Context context) {
        this.config = config;
        this.context = context;
        this.speller = new Speller(config.text(), context.conversion());
        this.pattern = config.operator().endsWith("like") ? Pattern.compile(config.value()) : null;
    }

    @Override
    public Schema describe(Inputs inputs, String output) {
        Records.requirePlace(inputs.main().schema(), config.columnIndex());
        return inputs.main().schema();
    }

    @Override
    public void process(Batch batch, BatchMaker out) {
        Records.requirePlace(batch.schema(), config.columnIndex());
        Column values = batch.column(config.columnIndex());
        BitSet kept = new BitSet();
        for (int row = 0; row < batch.size(); row++) {
            try {
                kept.set(row, !drops(values, row));
            } catch (NumberFormatException e) {
                reject(batch.row(row), "the field can't be compared with \"" + config.value() + '"');
            } catch (ValueException e) {
                reject(batch.row(row), String.valueOf(e.getMessage()));
            }
        }
        out.add(Batches.where(batch, kept::get));
    }

    private void reject(Row row, String message) {
        context.reject(
                row,
                Records.FAILED,
                row.batch().schema().field(config.columnIndex()).name(),
                message);
    }

    private boolean drops(Column values, int row) {
        String operator = config.operator();
        if (values.isAbsent(row)) {
            throw new ValueException("the row has no column " + config.columnIndex());
        } else if (pattern != null) {
            String text = Cells.text(values, row, speller);
            return (text != null && pattern.matcher(text).matches()) == operator.equals("like");
        } else if (values.isNull(row)) {
            boolean namesNull = config.value().equalsIgnoreCase("null");
            return operator.equals("!=") ? !namesNull : namesNull && operator.startsWith("=");
        }
        double order = compare(values, row);
        return switch (operator) {
            case "<" -> order < 0;
            case "<=" -> order <= 0;
            case ">" -> order > 0;
            case ">=" -> order >= 0;
            case "!=" -> order != 0;
            default -> order == 0;
        };
    }

    /** Below, at or above zero, or NaN where there is no order. */
    private double compare(Column values, int row) {
        Object value = requireNonNull(values.get(row));
        if (value instanceof Long number) {
            return Long.compare(number, Long.parseLong(config.value()));
        } else if (Speller.isTime(value)) {
            return Long.compare(speller.millis(value), Long.parseLong(config.value()));
        } else if (value instanceof BigDecimal number) {
            return number.compareTo(new BigDecimal(config.value().strip()));
        } else if (value instanceof Number number) {
            double own = value instanceof Float ? Double.parseDouble(value.toString()) : number.doubleValue();
            double other = Double.parseDouble(config.value());
            return own == other ? 0 : own - other;
        }
        return requireNonNull(Cells.text(values, row, speller)).compareTo(config.value());
    }
}
