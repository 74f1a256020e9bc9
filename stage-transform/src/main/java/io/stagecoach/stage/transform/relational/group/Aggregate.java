package io.stagecoach.stage.transform.relational.group;

import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import io.stagecoach.stage.transform.relational.spill.Room;
import java.util.function.Function;

/**
 * One field of a group's result.
 *
 * @param input the field that it reads; empty if it reads none
 * @param readAs the type that its values are converted to; {@link Type#ANY} if they are taken as they are
 * @param output its type is {@link Type#ANY} if it depends on the values
 * @param cumulative whether it has a value after each row, and not one for the group
 */
record Aggregate(String input, Type readAs, Field output, boolean cumulative, Function<Room, Accumulator> start) {
    /** A key of the group, as its first row has it. */
    static Aggregate key(Field field) {
        return new Aggregate(
                field.name(), field.type(), field, false, room -> new Choice(Choice.Rule.FIRST, true, field.type()));
    }

    /** Whether rows of this schema have values that must be converted, which may fail. */
    boolean mayReject(Schema schema) {
        int index = schema.indexOf(input);
        return index >= 0
                && readAs.kind() != Type.Kind.ANY
                && !readAs.equals(schema.field(index).type());
    }

    ColumnBuilder newColumn() {
        return output.type().kind() == Type.Kind.ANY ? ColumnBuilder.inferring() : new ColumnBuilder(output.type());
    }
}
