package io.stagecoach.stage.transform.expression;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import io.stagecoach.stage.transform.columns.Fault;
import io.stagecoach.stage.transform.columns.Faults;
import java.time.DateTimeException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A typed part of an expression, ready to be evaluated by one thread.
 *
 * @param weight how many steps one evaluation takes
 * @param constant its value, if no row changes it
 * @param field the field's name, if it is just a field
 */
record Node(
        Type type,
        int weight,
        @Nullable Vector constant,
        @Nullable String field,
        Body body) {
    static final int MAX_WEIGHT = 20_000;

    /** The code of an error row for which an expression has no value. */
    static final String FAILED = "expression-failed";

    private static final long MAX_COLUMN_BYTES = 4L * Batch.FULL_BYTES;

    /** Evaluates a node, given the columns of the expression's fields. */
    interface Body {
        Vector evaluate(List<Optional<Column>> fields, int size);
    }

    /** Makes a column from those of the arguments. */
    interface Kernel {
        Vector apply(Vector[] arguments, int size);
    }

    /** Adds the result for one row, or throws before it adds anything. */
    interface RowKernel {
        void add(Vector[] arguments, int row, ColumnBuilder out, Faults faults);
    }

    /** Says that the results for so many rows at once take too much memory. */
    static final class Overgrown extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    static Node literal(@Nullable Object value) {
        ColumnBuilder column = ColumnBuilder.inferring();
        column.add(value);
        return fixed(Vector.of(column.build(), new Faults(1)));
    }

    static Node field(String name, int index, Type type) {
        return new Node(
                type,
                1,
                null,
                name,
                (fields, size) -> Vector.of(fields.get(index).orElseThrow(), new Faults(size)));
    }

    private static Node fixed(Vector value) {
        Vector constant = value.asConstant();
        return new Node(value.column().type(), 0, constant, null, (fields, size) -> constant);
    }

    /** A node over whole columns. One whose arguments are constants is evaluated here, once. */
    static Node of(Type type, List<Node> arguments, Kernel kernel) {
        int weight = 1 + arguments.stream().mapToInt(Node::weight).sum();
        if (weight > MAX_WEIGHT) {
            throw new IllegalArgumentException("the expression takes more than " + MAX_WEIGHT + " steps a row");
        }
        Body body = (fields, size) -> {
            Vector[] values = new Vector[arguments.size()];
            for (int index = 0; index < values.length; index++) {
                values[index] = arguments.get(index).body().evaluate(fields, size);
            }
            return kernel.apply(values, size);
        };
        return weight == 1 ? fixed(body.evaluate(List.of(), 1)) : new Node(type, weight, null, null, body);
    }

    /** A node that handles NULL and its arguments' faults itself. */
    static Node rows(Type type, List<Node> arguments, RowKernel kernel) {
        return of(type, arguments, (values, size) -> loop(type, values, size, false, kernel));
    }

    /** A node that is NULL, or has a fault, wherever an argument is or has. */
    static Node strict(Type type, List<Node> arguments, RowKernel kernel) {
        return of(type, arguments, (values, size) -> loop(type, values, size, true, kernel));
    }

    /** A strict node over plain objects. */
    static Node call(Type type, List<Node> arguments, Function<Object[], @Nullable Object> function) {
        Object[] objects = new Object[arguments.size()];
        return strict(type, arguments, (values, row, out, faults) -> {
            for (int index = 0; index < objects.length; index++) {
                if (values[index].mask() != 0 || objects[index] == null) {
                    objects[index] = values[index].ordinary(row);
                }
            }
            out.add(function.apply(objects));
        });
    }

    private static Vector loop(Type type, Vector[] values, int size, boolean strict, RowKernel kernel) {
        ColumnBuilder out = new ColumnBuilder(type, size);
        Faults faults = new Faults(size);
        for (int row = 0; row < size; row++) {
            try {
                if (strict && anyNull(values, row, faults)) {
                    out.addNull();
                } else {
                    kernel.add(values, row, out, faults);
                }
            } catch (ValueException | DateTimeException e) {
                out.addNull();
                faults.add(row, new Fault(FAILED, null, String.valueOf(e.getMessage())));
            } catch (ArithmeticException e) {
                out.addNull();
                faults.add(row, new Fault(FAILED, null, "overflow: the result is out of range for " + type));
            }
            requireRoom(out, size);
        }
        return Vector.of(out.build(), faults);
    }

    static void requireRoom(ColumnBuilder out, int size) {
        if (size > 1 && out.byteSize() > MAX_COLUMN_BYTES) {
            throw new Overgrown();
        }
    }

    private static boolean anyNull(Vector[] values, int row, Faults faults) {
        boolean any = false;
        for (Vector value : values) {
            if (value.isNull(row)) {
                any = true;
                faults.add(row, value.fault(row));
            }
        }
        return any;
    }

    Type.Kind kind() {
        return type.kind();
    }

    /** Whether it is a NULL with no type, which suits every operator. */
    boolean isUntypedNull() {
        return constant != null && kind() == Type.Kind.ANY && constant.isNull(0) && constant.fault(0) == null;
    }

    /** Whether it may be read as whatever type it meets. */
    boolean isPliable() {
        return kind() == Type.Kind.TEXT || kind() == Type.Kind.ANY || kind() == Type.Kind.DATABASE;
    }

    /** Its text, for an argument that has to be known before any row. */
    String constantText(String what) {
        if (constant == null || constant.isNull(0) || kind() != Type.Kind.TEXT) {
            throw new IllegalArgumentException(what + " must be constant text, in single quotes");
        }
        return (String) constant.get(0);
    }
}
