package io.stagecoach.stage.transform.columns;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.Context;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import io.stagecoach.stage.transform.relational.Columns;
import io.stagecoach.stage.transform.relational.Names;

/** A field that an option names. A known schema must have it; otherwise any batch may lack it. */
public final class NamedField {
    private final String name;
    private final String option;
    private boolean found;
    private Schema lacking = Schema.UNKNOWN;

    public NamedField(String name, String option) {
        this.name = name;
        this.option = option;
    }

    public String name() {
        return name;
    }

    /** Its type in a described schema, which is {@link Type#ANY} if that is unknown. */
    public Type typeIn(Schema schema) {
        if (!schema.isKnown()) {
            return Type.ANY;
        }
        int index = schema.indexOf(name);
        if (index < 0) {
            throw new StageException("field-missing", "there is no field \"" + name + "\"." + hint(schema))
                    .atOption(option);
        }
        return schema.field(index).type();
    }

    /** Its place in a batch's schema, or -1. */
    public int indexIn(Schema schema) {
        int index = schema.indexOf(name);
        if (index < 0) {
            lacking = schema;
        } else {
            found = true;
        }
        return index;
    }

    /** Its values without padding, which are absent if the batch lacks it. */
    public Column columnIn(Batch batch) {
        int index = indexIn(batch.schema());
        return index < 0
                ? Columns.absent(Type.ANY, batch.size())
                : batch.schema().field(index).unpadded(batch.column(index));
    }

    /** With an unknown schema, a misspelt name only shows once all the rows have passed. */
    public void warnIfNeverFound(Context context) {
        if (!found && lacking.isKnown()) {
            context.logger()
                    .log(
                            System.Logger.Level.WARNING,
                            "no row had the field \"" + name + "\", which `" + option + "` names." + hint(lacking));
        }
    }

    private String hint(Schema schema) {
        return Names.offer(name, schema.names());
    }
}
