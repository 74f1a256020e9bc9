package io.stagecoach.stage.script.kettle;

import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;

/** Gives each field its place in the rows' arrays. A field keeps that for good, even if batches differ in theirs. */
final class Layout {
    RowMetaInterface input = new RowMetaInterface();
    RowMetaInterface output = new RowMetaInterface();

    private final List<Field> declared;
    private final ZoneId zone;
    private Schema schema = Schema.UNKNOWN;
    private int[] columns = {};

    Layout(List<Field> declared, ZoneId zone) {
        this.declared = declared;
        this.zone = zone;
    }

    /** Makes room for a batch's fields, and then for the declared ones. */
    void adopt(Schema next) {
        boolean same = next.equals(schema);
        schema = next;
        if (same) {
            return;
        }
        int[] places = next.names().stream()
                .mapToInt(name -> output.exactIndexOf(name) < 0 ? add(name) : output.exactIndexOf(name))
                .toArray();
        int end = Arrays.stream(places).max().orElse(-1) + 1;
        if (end > input.size()) {
            input.fields.addAll(output.fields.subList(input.size(), end));
        }
        declared.forEach(field -> output(field.name()));
        columns = new int[end];
        Arrays.fill(columns, -1);
        for (int column = 0; column < places.length; column++) {
            columns[places[column]] = column;
        }
    }

    /** The current batch's column for a place, or -1. */
    int columnAt(int place) {
        return place < columns.length ? columns[place] : -1;
    }

    FieldHelper input(String name) throws KettleException {
        int place = output.indexOfValue(name);
        if (place < 0) {
            throw new KettleException(
                    "there is no field \"" + name + "\" among " + Arrays.toString(input.getFieldNames()));
        }
        return output.fields.get(place);
    }

    FieldHelper output(String name) {
        int place = output.indexOfValue(name);
        return output.fields.get(place < 0 ? add(name) : place);
    }

    private int add(String name) {
        output.fields.add(new FieldHelper(name.intern(), output.size(), zone));
        return output.size() - 1;
    }
}
