package io.stagecoach.jdbc.dialect;

import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A table or view.
 *
 * @param key the columns of its primary key, in order
 * @param estimatedRows what the catalog's statistics say; 0 or less if nothing
 */
public record Table(
        TableName name, List<TableColumn> columns, List<String> key, long estimatedRows, Set<Trait> traits) {
    /** What changes how a table has to be written. */
    public enum Trait {
        /** What is written can't be rolled back. */
        NON_TRANSACTIONAL,
        /** A trigger may change a row before its constraints are checked. */
        TRIGGERS,
        /** A foreign key points at the table itself, so a row may need one that comes later in its statement. */
        SELF_REFERENCE,
        /** The bulk path refuses the table, or would bypass its rules, or stall on it. */
        INSERT_ONLY
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    /** The table's columns as fields, in the same order. */
    public Schema schema() {
        List<Field> fields = new ArrayList<>();
        for (TableColumn column : columns) {
            fields.add(new Field(column.name(), column.type(), column.nullable(), column.declaration()));
        }
        return Schema.of(fields).withKey(key);
    }
}
