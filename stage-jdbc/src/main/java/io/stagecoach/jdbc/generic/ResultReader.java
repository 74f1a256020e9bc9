package io.stagecoach.jdbc.generic;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchBuilder;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Field;
import io.stagecoach.api.Row;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import io.stagecoach.jdbc.dialect.RowReader;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Streams a result through JDBC's getters, fetching about a batch's bytes at a time. */
final class ResultReader implements RowReader {
    private static final int FIRST_FETCH = 4;
    private static final int LARGEST_FETCH = 4096;

    private final ResultSet result;
    private final Schema schema;
    private final BatchBuilder batch;
    private final GenericDialect dialect;
    private final Conversion conversion;
    private final Faults faults;
    private final @Nullable Object[] values;
    private boolean adjustsFetch = true;
    private boolean ended;
    private long rows;
    private long largestRow = 1;

    /** Takes a row with a value that its column's type can't hold. */
    interface Faults {
        void met(Row row, String field, String message) throws SQLException;
    }

    ResultReader(
            PreparedStatement statement, Schema schema, GenericDialect dialect, Conversion conversion, Faults faults)
            throws SQLException {
        if (statement.getConnection().getMetaData().getDriverName().startsWith("MySQL Connector")) {
            // That driver's own way of asking for a stream.
            statement.setFetchSize(Integer.MIN_VALUE);
            adjustsFetch = false;
        } else {
            statement.setFetchSize(FIRST_FETCH);
        }
        this.result = statement.executeQuery();
        this.schema = schema;
        this.batch = new BatchBuilder(schema);
        this.dialect = dialect;
        this.conversion = conversion;
        this.faults = faults;
        this.values = new Object[schema.size()];
    }

    @Override
    public @Nullable Batch read(int batchSize) throws SQLException {
        while (!ended && !batch.isFull(batchSize)) {
            ended = !result.next();
            if (ended) {
                break;
            }
            for (int index = 0; index < values.length; index++) {
                values[index] =
                        dialect.get(result, index + 1, schema.field(index).type());
            }
            long size = addValues();
            rows++;
            if (adjustsFetch && (size > largestRow || Long.bitCount(rows) == 1)) {
                largestRow = Math.max(largestRow, size);
                long fetch = Math.min(Math.min(Batch.FULL_BYTES / largestRow, 2 * rows), LARGEST_FETCH);
                result.setFetchSize((int) Math.max(fetch, 1));
            }
        }
        return batch.size() == 0 ? null : batch.build();
    }

    /** Adds the current row or rejects it, and returns how many bytes it took. */
    private long addValues() throws SQLException {
        long size = 0;
        for (int index = 0; index < values.length; index++) {
            ColumnBuilder column = batch.column(index);
            Object value = values[index];
            size -= column.byteSize();
            try {
                Object converted = value == null ? null : conversion.convert(value, column.type());
                if (converted instanceof String special && isNumberOrTime(column.type())) {
                    column.addSpecial(special);
                } else {
                    column.add(converted);
                }
            } catch (ValueException e) {
                batch.dropRow();
                reject(schema.field(index), e);
                return 0;
            }
            size += column.byteSize();
        }
        batch.endRow();
        return size;
    }

    private static boolean isNumberOrTime(Type type) {
        return switch (type.kind()) {
            case BOOLEAN, INTEGER, FLOAT, DOUBLE, DECIMAL, DATE, TIME, TIMESTAMP, TIMESTAMP_TZ -> true;
            case TEXT, BYTES, UUID, JSON, DATABASE, LIST, ANY -> false;
        };
    }

    private void reject(Field field, ValueException fault) throws SQLException {
        Map<String, @Nullable Object> row = new LinkedHashMap<>();
        for (int index = 0; index < values.length; index++) {
            row.put(schema.field(index).name(), values[index]);
        }
        faults.met(
                Row.of(row),
                field.name(),
                "column \"" + field.name() + "\" holds a value that is no " + field.type() + ": " + fault.getMessage());
    }
}
