package io.stagecoach.jdbc.writing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.ErrorFields;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.Dialect;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableColumn;
import io.stagecoach.jdbc.naming.Suggestion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Which column each field of a schema goes to: by exact name first, then ignoring case, then as it was cut. */
public final class FieldMapping {
    /** A name that was cut to fit has at least so many bytes. */
    private static final int CUT_BYTES = 60;

    private final Schema schema;
    private final List<Pair> pairs = new ArrayList<>();
    private final List<Field> wanted = new ArrayList<>();

    /** A field, by its place in the schema, and its column. */
    public record Pair(int field, TableColumn column) {}

    FieldMapping(Schema schema, Table table, TargetConfig.NewFields newFields, boolean errorRows) {
        this.schema = schema;
        Schema columns = table.schema();
        List<String> names = schema.names();
        // A file of error rows that was mended and is loaded again has all of their fields.
        boolean hasErrorFields = errorRows || ErrorFields.areIn(schema);
        Map<String, String> taken = new HashMap<>();
        for (int field = 0; field < names.size(); field++) {
            String name = names.get(field);
            int place = place(name, columns);
            TableColumn column = place < 0 ? null : table.columns().get(place);
            if (column == null || (!column.name().equals(name) && names.contains(column.name()))) {
                if (newFields != TargetConfig.NewFields.IGNORE && !(hasErrorFields && ErrorFields.contains(name))) {
                    if (newFields != TargetConfig.NewFields.ADD) {
                        throw noColumn(name, table);
                    }
                    wanted.add(schema.field(field));
                }
                continue;
            }
            String rival = taken.put(column.name(), name);
            if (rival != null) {
                throw new StageException(
                                "field-ambiguous",
                                "the fields \"" + rival + "\" and \"" + name + "\" both match column \"" + column.name()
                                        + "\" of " + table.name())
                        .atOption("table");
            }
            if (column.filling() != TableColumn.Filling.GENERATED) {
                pairs.add(new Pair(field, column));
            }
        }
        if (taken.isEmpty() && wanted.isEmpty() && !names.isEmpty()) {
            throw new StageException(
                            "column-missing",
                            "none of the fields " + names + " is among the columns of " + table.name() + ", "
                                    + columns.names())
                    .atOption("table");
        }
    }

    private static int place(String name, Schema columns) {
        int place = columns.indexOf(name);
        for (int index = 0; place < 0 && index < columns.size(); index++) {
            String column = columns.field(index).name();
            if (name.startsWith(column) && column.getBytes(UTF_8).length >= CUT_BYTES) {
                place = index;
            }
        }
        return place;
    }

    private static StageException noColumn(String field, Table table) {
        List<String> columns = table.schema().names();
        return new StageException(
                        "column-missing",
                        "field \"" + field + "\" has no column in " + table.name() + ", whose columns are "
                                + String.join(", ", columns) + "." + Suggestion.among(field, columns)
                                + " To leave such fields out, set `newFields: ignore`; to give them columns, `newFields: add`.")
                .atOption("table");
    }

    Schema schema() {
        return schema;
    }

    /** The fields that have no column, and are to get one. */
    List<Field> wanted() {
        return wanted;
    }

    public List<Pair> pairs() {
        return pairs;
    }

    /** Fails before any row is read if times with a zone meet times without one, and the pipeline names no zone. */
    void checkTypes(Dialect dialect, Conversion conversion) {
        for (Pair pair : pairs) {
            Type type = schema.field(pair.field()).type();
            if (type.equals(Type.TIMESTAMP) || type.equals(Type.TIMESTAMP_TZ) || type.equals(Type.DATE)) {
                ColumnBuilder sample = new ColumnBuilder(type);
                sample.addPacked(0);
                try {
                    dialect.fit(sample.build(), pair.column(), conversion, (row, reason) -> {});
                } catch (StageException e) {
                    throw new StageException(
                                    e.code(), "column \"" + pair.column().name() + "\": " + e.getMessage())
                            .atOption("table");
                }
            }
        }
    }
}
