package io.stagecoach.jdbc.writing;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.naming.Suggestion;
import java.util.ArrayList;
import java.util.List;

/** Gives fields the names of the columns that a target's {@code columns} lists at their places. */
final class Positions {
    private static final String OPTION = "columns";

    private Positions() {}

    static Schema rename(Schema schema, List<String> columns, Table table) {
        List<String> names = namesOf(columns, table);
        if (names.size() != schema.size()) {
            throw otherWidth(schema.size(), names.size(), table);
        }
        List<Field> fields = new ArrayList<>();
        for (Field field : schema.fields()) {
            fields.add(field.withName(names.get(fields.size())));
        }
        return Schema.of(fields);
    }

    /** The columns, as the table spells them. */
    static List<String> namesOf(List<String> columns, Table table) {
        Schema all = table.schema();
        if (columns.equals(List.of("*"))) {
            return all.names();
        }
        List<String> names = new ArrayList<>();
        for (String column : columns) {
            int place = all.indexOf(column);
            if (place < 0) {
                throw new StageException(
                                "column-missing",
                                table.name() + " has no column \"" + column + "\"."
                                        + Suggestion.among(column, all.names()))
                        .atOption(OPTION);
            }
            if (names.contains(all.field(place).name())) {
                throw new StageException("bad-option", "`columns` names \"" + column + "\" twice").atOption(OPTION);
            }
            names.add(all.field(place).name());
        }
        return names;
    }

    /** A row that lacks a field may have had the later ones slip into its place. */
    static void requireWhole(Batch batch, Table table) {
        for (int index = 0; batch.encoded().isEmpty() && index < batch.schema().size(); index++) {
            if (batch.column(index).hasAbsent()) {
                throw otherWidth(index, batch.schema().size(), table);
            }
        }
    }

    private static StageException otherWidth(int fields, int columns, Table table) {
        return new StageException(
                        "width-differs",
                        "a row has " + fields + (fields == 1 ? " field" : " fields") + " for " + columns
                                + (columns == 1 ? " column of " : " columns of ") + table.name())
                .atOption(OPTION);
    }
}
