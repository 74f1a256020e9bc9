package io.stagecoach.jdbc.load;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Context;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.EncodedRows;
import io.stagecoach.api.ExtendedRows;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Row;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import io.stagecoach.jdbc.dialect.BitStrings;
import io.stagecoach.jdbc.dialect.Columns;
import io.stagecoach.jdbc.dialect.Dialect;
import io.stagecoach.jdbc.dialect.Refusal;
import io.stagecoach.jdbc.dialect.Rows;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableColumn;
import io.stagecoach.jdbc.writing.FieldMapping;
import io.stagecoach.jdbc.writing.Intake;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Fits batches to a table's columns, and makes error rows of what does not fit. */
final class Fitter {
    private static final String REFUSED = "refused";
    private static final int SHOWN_CHARACTERS = 60;

    private final Table table;
    private final Dialect dialect;
    private final Intake intake;
    private final List<String> keys;
    private final long writableColumns;
    private final Context context;
    private final @Nullable Coercion coercion;
    private @Nullable Schema mapped;
    private @Nullable FieldMapping mapping;

    /** The rows of a batch that fit, as they came and as the table takes them. */
    record Fitted(Batch batch, Rows rows) {
        /** The rows with their values, even if they pass undecoded. */
        Rows decoded() {
            if (rows.encoded() == null) {
                return rows;
            }
            List<Column> values = batch.encoded().equals(Optional.of(rows.encoded()))
                    ? batch.columns()
                    : rows.encoded().decode();
            return new Rows(rows.columns(), values, null, rows.operations(), rows.first(), rows.size());
        }
    }

    private record Fault(FieldMapping.Pair pair, String reason) {}

    Fitter(Table table, Dialect dialect, Intake intake, Context context) {
        this.table = table;
        this.dialect = dialect;
        this.intake = intake;
        this.keys = intake.keys(table);
        this.writableColumns = table.columns().stream()
                .filter(column -> column.filling() != TableColumn.Filling.GENERATED)
                .count();
        this.context = context;
        this.coercion = intake.config()
                .coerce()
                .map(rules -> new Coercion(rules, context.conversion()))
                .orElse(null);
    }

    /** @param number the first row's number among all that the writer was given */
    Fitted fit(Batch batch, long number) {
        List<FieldMapping.Pair> pairs = mapping(batch.schema()).pairs();
        List<Operation> operations = intake.operations(batch, table);
        boolean deletes = operations.contains(Operation.DELETE);
        if (batch.encoded().isPresent() && !deletes && (coercion == null || !coercion.movesTimes())) {
            List<TableColumn> all =
                    pairs.stream().map(FieldMapping.Pair::column).toList();
            Optional<EncodedRows> encoded = undecoded(batch, all, operations.isEmpty());
            if (encoded.isPresent()) {
                return new Fitted(batch, new Rows(all, List.of(), encoded.get(), operations, number, batch.size()));
            }
        }
        List<TableColumn> columns = new ArrayList<>();
        List<Column> values = new ArrayList<>();
        Map<Integer, Fault> faults = new TreeMap<>();
        for (FieldMapping.Pair pair : pairs) {
            Column given = batch.column(pair.field());
            if (deletes && !keys.contains(pair.column().name())) {
                given = absentInDeletes(given, operations);
            }
            if (!allAbsent(given)) {
                columns.add(pair.column());
                values.add(fit(
                        given,
                        pair.column(),
                        operations.isEmpty(),
                        (row, reason) -> faults.putIfAbsent(row, new Fault(pair, reason))));
            }
        }
        Rows rows = new Rows(columns, values, null, operations, number, batch.size());
        Map<Integer, String> keyless = keyless(rows);
        if (faults.isEmpty() && keyless.isEmpty()) {
            return new Fitted(batch, rows);
        }
        IntStream.Builder fitting = IntStream.builder();
        for (int row = 0; row < batch.size(); row++) {
            Fault fault = faults.get(row);
            String key = keyless.get(row);
            int other = deletes ? batch.otherHalf(row) : -1;
            if (fault != null) {
                reject(batch.row(row), ValueException.CODE, fault);
            } else if (key != null) {
                context.reject(
                        batch.row(row),
                        "key-missing",
                        key,
                        "the " + Intake.word(rows.operation(row)) + " has no value for the key column \"" + key + '"');
            } else if (faults.containsKey(other) || keyless.containsKey(other)) {
                rejectOtherHalf(batch.row(row));
            } else {
                fitting.add(row);
            }
        }
        return fit(batch.select(fitting.build().toArray()), number);
    }

    /** The batch's rows in their encoding, if the columns take every one of them so. */
    private Optional<EncodedRows> undecoded(Batch batch, List<TableColumn> columns, boolean onlyInserts) {
        if (columns.size() != batch.schema().size()
                || !(onlyInserts
                        || columns.stream().map(TableColumn::name).toList().containsAll(keys))) {
            return Optional.empty();
        }
        // A change needs a value for each key column, which is then asked of them as of NOT NULL ones.
        List<TableColumn> strict =
                onlyInserts ? columns : columns.stream().map(this::notNullIfKey).toList();
        return batch.encoded()
                .flatMap(rows -> rows instanceof ExtendedRows extended
                        ? extend(extended, strict, onlyInserts)
                        : Optional.of(rows))
                .filter(rows -> dialect.takesAsTheyAre(rows, table, strict));
    }

    private Optional<EncodedRows> extend(ExtendedRows rows, List<TableColumn> columns, boolean onlyInserts) {
        EncodedRows first = rows.first().encoded().orElse(null);
        int width = rows.first().schema().size();
        if (first == null || !dialect.takesAsTheyAre(first, table, columns.subList(0, width))) {
            return Optional.empty();
        }
        BitSet unfit = new BitSet();
        List<Column> values = new ArrayList<>();
        for (Column given : rows.added()) {
            values.add(fit(given, columns.get(width + values.size()), onlyInserts, (row, reason) -> unfit.set(row)));
        }
        Rows added = Rows.of(
                columns.subList(width, columns.size()), values, rows.first().size());
        return unfit.isEmpty() && !added.hasAbsent() ? dialect.extend(first, added) : Optional.empty();
    }

    private TableColumn notNullIfKey(TableColumn column) {
        return keys.contains(column.name())
                ? new TableColumn(column.name(), column.declared(), column.type(), false, column.filling())
                : column;
    }

    /** The changes that can't find their row, each with a key column for which it has no value. */
    private Map<Integer, String> keyless(Rows rows) {
        Map<Integer, String> keyless = new HashMap<>();
        List<String> names = rows.columns().stream().map(TableColumn::name).toList();
        for (String key : rows.onlyInserts() ? List.<String>of() : keys) {
            Column values = names.contains(key) ? rows.values().get(names.indexOf(key)) : null;
            for (int row = 0; row < rows.size(); row++) {
                if ((values == null || values.isNull(row)) && rows.operation(row) != Operation.INSERT) {
                    keyless.putIfAbsent(row, key);
                }
            }
        }
        return keyless;
    }

    /** Whether an insert of the row would leave no column to its default. */
    boolean fillsEveryColumn(Batch batch, int row) {
        List<FieldMapping.Pair> pairs = mapping(batch.schema()).pairs();
        return pairs.size() == writableColumns
                && pairs.stream().noneMatch(pair -> batch.column(pair.field()).isAbsent(row));
    }

    /** Where the first error row ends the run, that is left to the half that has the cause. */
    void rejectOtherHalf(Row row) {
        if (context.errorsAreRead()) {
            context.reject(row, "key-change", null, "it is half of a changed key, whose other half is an error row");
        }
    }

    /** Makes an error row of one that the server refused. */
    void reject(Row row, Refusal refusal) {
        Schema schema = row.batch().schema();
        for (FieldMapping.Pair pair : schema.size() == 0
                ? List.<FieldMapping.Pair>of()
                : mapping(schema).pairs()) {
            if (pair.column().name().equals(refusal.column())) {
                reject(row, REFUSED, new Fault(pair, refusal.reason()));
                return;
            }
        }
        context.reject(row, REFUSED, refusal.column(), table.name() + " refused the row: " + refusal.reason());
    }

    private Column fit(Column given, TableColumn column, boolean onlyInserts, Conversion.Failures failures) {
        Column loose = coercion == null ? given : coercion.apply(given, column.type(), failures);
        Column values = dialect.fit(BitStrings.meet(loose, column.type()), column, context.conversion(), failures);
        if (onlyInserts && column.filling() == TableColumn.Filling.NONE) {
            values = Columns.absentAsNull(values);
        }
        if (!column.nullable() && column.filling() != TableColumn.Filling.COUNTER && !table.has(Table.Trait.TRIGGERS)) {
            for (int row = 0; row < values.size(); row++) {
                if (values.isNull(row) && !values.isAbsent(row)) {
                    failures.failed(row, "the column is NOT NULL");
                }
            }
        }
        return values;
    }

    private static boolean allAbsent(Column values) {
        for (int row = 0; row < values.size(); row++) {
            if (!values.isAbsent(row)) {
                return false;
            }
        }
        return true;
    }

    /** A delete's other fields are no concern of the table, whatever they hold. */
    private static Column absentInDeletes(Column values, List<Operation> operations) {
        ColumnBuilder kept = new ColumnBuilder(values.type(), values.size());
        for (int row = 0; row < values.size(); row++) {
            if (operations.get(row) == Operation.DELETE) {
                kept.addAbsent();
            } else {
                kept.add(values, row);
            }
        }
        return kept.build();
    }

    private FieldMapping mapping(Schema schema) {
        if (mapping == null || !schema.equals(mapped)) {
            mapping = intake.mapping(schema, table);
            mapped = schema;
        }
        return mapping;
    }

    private void reject(Row row, String code, Fault fault) {
        TableColumn column = fault.pair().column();
        int field = fault.pair().field();
        context.reject(
                row,
                code,
                row.batch().schema().field(field).name(),
                "column \"" + column.name() + "\" (" + shorten(column.declared()) + ") can't hold "
                        + show(row.batch().column(field).get(row.index())) + ": " + fault.reason());
    }

    private String show(@Nullable Object value) {
        if (value == null) {
            return "NULL";
        }
        // The message may itself go to a table that refuses NUL.
        return '"'
                + shorten(String.valueOf(context.conversion().convert(value, Type.TEXT)))
                        .replace("\0", "\\0")
                + '"';
    }

    private static String shorten(String text) {
        return text.codePointCount(0, text.length()) <= SHOWN_CHARACTERS
                ? text
                : text.substring(0, text.offsetByCodePoints(0, SHOWN_CHARACTERS)) + "...";
    }
}
