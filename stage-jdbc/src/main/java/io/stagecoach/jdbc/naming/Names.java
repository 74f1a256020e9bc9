package io.stagecoach.jdbc.naming;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import java.util.List;

/** Finds the fields and columns that options name. */
public final class Names {
    private Names() {}

    /**
     * The field of that name, in any case.
     *
     * @param owner what the message calls the schema
     * @throws StageException that blames the option, if there is none
     */
    public static Field find(Schema schema, String name, String owner, String option) {
        int index = schema.indexOf(name);
        if (index < 0) {
            throw new StageException(
                            "field-missing",
                            owner + " has no \"" + name + "\", only " + schema.names() + "."
                                    + Suggestion.among(name, schema.names()))
                    .atOption(option);
        }
        return schema.field(index);
    }

    /** Throws unless the input has all of the fields, or its fields are not known yet. */
    public static void require(Schema input, List<String> names, String option) {
        if (input.isKnown()) {
            names.forEach(name -> find(input, name, "the input", option));
        }
    }

    /** The input's fields and the added ones, none of which may take the place of another. */
    public static Schema extend(Schema input, List<Field> added, String option) {
        for (Field field : added) {
            if (input.indexOf(field.name()) >= 0) {
                throw new StageException(
                                "field-exists",
                                "the input already has a field \"" + field.name()
                                        + "\". Give the new one another name.")
                        .atOption(option);
            }
        }
        return input.with(added);
    }

    /** A batch's column of that name; one of absent values if it has none. */
    public static Column column(Batch batch, String name) {
        int index = batch.schema().indexOf(name);
        if (index >= 0) {
            return batch.columnAlone(index);
        }
        ColumnBuilder absent = new ColumnBuilder(Type.TEXT, batch.size());
        batch.forEach(row -> absent.addAbsent());
        return absent.build();
    }
}
