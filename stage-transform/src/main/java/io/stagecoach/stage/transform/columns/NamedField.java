package io.stagecoach.stage.transform.columns;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.Context;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import io.stagecoach.stage.transform.relational.Names;
import java.util.stream.IntStream;

/** A field that an option names. A known schema must have it; otherwise any batch may lack it, but not all. */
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
        int index = indexIn(schema);
        if (index < 0) {
            throw new StageException(
                            "field-missing", "there is no field \"" + name + "\"." + Names.offer(name, schema.names()))
                    .atOption(option);
        }
        return schema.field(index).type();
    }

    /** Its place in a batch's schema, or -1. */
    public int indexIn(Schema schema) {
        return schema.indexOf(name);
    }

    /** Its values without padding, which are absent if the batch lacks it. */
    public Column columnIn(Batch batch, Context context) {
        expectIn(batch, context);
        int index = indexIn(batch.schema());
        return index < 0
                ? Column.absent(Type.ANY, batch.size())
                : batch.schema().field(index).unpadded(batch.column(index));
    }

    /** Has the run fail if no batch has it. Deletes often hold only their keys, and so prove nothing. */
    public void expectIn(Batch batch, Context context) {
        if (found || lacking.equals(batch.schema())) {
            return;
        }
        found = indexIn(batch.schema()) >= 0;
        if (found || IntStream.range(0, batch.size()).anyMatch(row -> batch.operation(row) != Operation.DELETE)) {
            lacking = batch.schema();
            context.expectField(name, option, batch.schema());
        }
    }
}
