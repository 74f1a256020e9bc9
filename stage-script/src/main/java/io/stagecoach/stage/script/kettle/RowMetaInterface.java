package io.stagecoach.stage.script.kettle;

import java.io.Serializable;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** The fields of a row, in the order of its array. */
public final class RowMetaInterface implements Serializable {
    private static final long serialVersionUID = 1;

    final ArrayList<FieldHelper> fields = new ArrayList<>();

    RowMetaInterface() {}

    public int size() {
        return fields.size();
    }

    public String[] getFieldNames() {
        return fields.stream().map(field -> field.name).toArray(String[]::new);
    }

    /** The place of the field with exactly this name, else of one that differs in case, else -1. */
    public int indexOfValue(String name) {
        int exact = exactIndexOf(name);
        for (int index = 0; exact < 0 && index < fields.size(); index++) {
            if (fields.get(index).name.equalsIgnoreCase(name)) {
                return index;
            }
        }
        return exact;
    }

    public @Nullable String getString(@Nullable Object[] row, int index) {
        return fields.get(index).getString(row);
    }

    public @Nullable Long getInteger(@Nullable Object[] row, int index) {
        return fields.get(index).getLong(row);
    }

    public @Nullable Double getNumber(@Nullable Object[] row, int index) {
        return fields.get(index).getDouble(row);
    }

    public @Nullable Object[] cloneRow(@Nullable Object[] row) {
        return row.clone();
    }

    int exactIndexOf(String name) {
        for (int index = 0; index < fields.size(); index++) {
            if (fields.get(index).name.equals(name)) {
                return index;
            }
        }
        return -1;
    }
}
