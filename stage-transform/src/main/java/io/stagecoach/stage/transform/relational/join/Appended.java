package io.stagecoach.stage.transform.relational.join;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.api.ValueException;
import io.stagecoach.stage.transform.relational.Columns;
import io.stagecoach.stage.transform.relational.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The fields that a stage takes from its side input and puts after those of its main one. */
final class Appended {
    private final List<Field> sources;
    private final List<Field> fields = new ArrayList<>();
    private final Set<String> names;
    private Schema lastMain = Schema.UNKNOWN;
    private Schema lastOutput = Schema.UNKNOWN;

    /** @param wanted the name that each source is to have; one that is taken gains {@code _1}, {@code _2} and so on */
    Appended(Schema main, List<Field> sources, List<String> wanted) {
        this.sources = sources;
        Set<String> taken = Names.setOf(main.names());
        Set<String> asked = Names.setOf(wanted);
        for (int index = 0; index < sources.size(); index++) {
            String name = wanted.get(index);
            for (int number = 1; taken.contains(name) || (number > 1 && asked.contains(name)); number++) {
                name = wanted.get(index) + "_" + number;
            }
            taken.add(name);
            fields.add(sources.get(index).withName(name));
        }
        names = Names.setOf(fields.stream().map(Field::name).toList());
    }

    /** The fields under their new names. */
    List<Field> fields() {
        return fields;
    }

    /** One column for each field, from rows of the side input. */
    List<Column> columns(Batch side, Conversion conversion) {
        List<Column> columns = new ArrayList<>();
        for (Field source : sources) {
            int index = side.schema().indexOf(source.name());
            boolean present = index >= 0 && side.schema().field(index).name().equals(source.name());
            columns.add(
                    present ? fit(side.column(index), source, conversion) : Columns.nulls(source.type(), side.size()));
        }
        return columns;
    }

    /** A column with the type of a field that is meant to hold its values. */
    static Column fit(Column column, Field field, Conversion conversion) {
        return conversion.convert(column, field.type(), (row, reason) -> {
            throw new ValueException(
                    "a value of field \"" + field.name() + "\" can't be read as " + field.type() + ": " + reason);
        });
    }

    /** The main rows with the added columns. */
    Batch after(Batch main, List<Column> added, UnaryOperator<Schema> describe) {
        if (!main.schema().equals(lastMain)) {
            main.schema().names().stream().filter(names::contains).findFirst().ifPresent(name -> {
                throw new StageException(
                        "duplicate-field",
                        "the first rows of the input had no field \"" + name + "\", so that name went to a field of "
                                + Names.SIDE + ", and later rows have one. Rename one of them.");
            });
            lastMain = main.schema();
            lastOutput = describe.apply(lastMain);
        }
        return main.withAdded(lastOutput, added);
    }
}
