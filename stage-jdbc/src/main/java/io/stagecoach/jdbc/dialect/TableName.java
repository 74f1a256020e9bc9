package io.stagecoach.jdbc.dialect;

/**
 * A table's name as the catalog spells it.
 *
 * @param schema on MySQL the database; empty if there is none
 */
public record TableName(String schema, String name) {
    @Override
    public String toString() {
        return schema.isEmpty() ? name : schema + "." + name;
    }
}
