package io.stagecoach.jdbc.dialect;

import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Finds the foreign keys through which a delete reaches further rows. */
public final class Cascades {
    private Cascades() {}

    /** The tables whose rows a delete from {@code table} deletes or changes. */
    public static List<TableName> ofDelete(Session session, TableName table) throws SQLException {
        DatabaseMetaData metadata = session.connection().getMetaData();
        boolean schemas = metadata.supportsSchemasInTableDefinitions();
        String schema = table.schema().isEmpty() ? null : table.schema();
        List<TableName> reached = new ArrayList<>();
        try (ResultSet keys =
                metadata.getExportedKeys(schemas ? null : schema, schemas ? schema : null, table.name())) {
            while (keys.next()) {
                TableName other = new TableName(
                        Objects.toString(keys.getString(schemas ? "FKTABLE_SCHEM" : "FKTABLE_CAT"), ""),
                        keys.getString("FKTABLE_NAME"));
                int rule = keys.getInt("DELETE_RULE");
                if (rule != DatabaseMetaData.importedKeyNoAction && rule != DatabaseMetaData.importedKeyRestrict) {
                    reached.add(other);
                }
            }
        }
        return reached;
    }
}
