package io.stagecoach.stage.script.javascript;

import io.stagecoach.api.Column;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Field;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import io.stagecoach.stage.script.DeclaredFields;
import io.stagecoach.stage.script.Moments;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Callable;
import org.mozilla.javascript.ConsString;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.NativeArray;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;
import org.mozilla.javascript.Undefined;
import org.mozilla.javascript.typedarrays.NativeUint8Array;

/** Converts between the values of fields and those of one scope. */
final class Values {
    static final int MAX_DEPTH = 200;

    private static final int MAX_ELEMENTS = 10_000_000;
    private static final String ORIGIN = "origin";

    private final Scriptable scope;
    private final Conversion conversion;
    private final ZoneId zone;

    /** The value that a {@code Date} was made from, which may have digits that it lacks. */
    private record Origin(Temporal value, long milliseconds) {}

    Values(Scriptable scope, Conversion conversion) {
        this.scope = scope;
        this.conversion = conversion;
        this.zone = Moments.zoneOf(conversion);
    }

    @Nullable
    Object read(Column column, int row) {
        return column.type().kind() == Type.Kind.INTEGER && column.isPacked(row)
                ? Numbers.of(column.packed(row))
                : toScript(column.get(row));
    }

    @Nullable
    Object toScript(@Nullable Object value) {
        if (value == null || value instanceof String || value instanceof Boolean) {
            return value;
        } else if (value instanceof Long number) {
            return Numbers.of(number);
        } else if (value instanceof BigDecimal number) {
            return Exact.decimal(number);
        } else if (value instanceof Double number) {
            return Real.of(number);
        } else if (value instanceof Float number) {
            return Real.of(Double.parseDouble(number.toString()));
        } else if (Moments.isMoment(value)) {
            return date((Temporal) value);
        } else if (value instanceof byte[] bytes) {
            NativeUint8Array array = (NativeUint8Array) construct("Uint8Array", bytes.length);
            System.arraycopy(bytes, 0, array.getBuffer().getBuffer(), 0, bytes.length);
            return array;
        } else if (value instanceof List<?> elements) {
            return Context.getCurrentContext()
                    .newArray(scope, elements.stream().map(this::toScript).toArray());
        } else if (value instanceof Map<?, ?> members) {
            Scriptable object = newObject();
            members.forEach((name, member) -> put(object, String.valueOf(name), toScript(member)));
            return object;
        }
        return conversion.convert(value, Type.TEXT);
    }

    Scriptable newObject() {
        return Context.getCurrentContext().newObject(scope);
    }

    Scriptable construct(String constructor, Object... arguments) {
        return Context.getCurrentContext().newObject(scope, constructor, arguments);
    }

    /** Sets a member, whose name may be one that JavaScript takes for an index. */
    static void put(Scriptable object, String name, @Nullable Object value) {
        long index = ScriptRuntime.indexFromString(name);
        if (index >= 0) {
            object.put((int) index, object, value);
        } else {
            object.put(name, object, value);
        }
    }

    /** The member with one of the object's ids. */
    static @Nullable Object get(Scriptable object, Object id) {
        return id instanceof Integer index ? object.get(index, object) : object.get(id.toString(), object);
    }

    /** Whether a value stands for no field at all. */
    static boolean isAbsent(@Nullable Object value) {
        return Undefined.isUndefined(value) || Scriptable.NOT_FOUND.equals(value) || value instanceof Callable;
    }

    /**
     * A value for a field that is declared with a type.
     *
     * @throws ValueException if the type can't hold it
     */
    @Nullable
    Object toDeclared(@Nullable Object value, Field field) {
        Type type = field.type();
        if (value instanceof Exact exact
                && !exact.ends()
                && (type.precision() > 0 || type.kind() == Type.Kind.DOUBLE)) {
            return DeclaredFields.convert(exact.approximate(), field, conversion);
        } else if (type.kind() == Type.Kind.TEXT && value instanceof Number) {
            return Operators.text(value);
        }
        return DeclaredFields.convert(toField(value, type), field, conversion);
    }

    /**
     * A value for a field.
     *
     * @param like the type that the field had, which the value keeps if it is of that sort
     * @throws ValueException if no field can hold it
     */
    @Nullable
    Object toField(@Nullable Object value, Type like) {
        return toField(value, like.kind(), 0);
    }

    private @Nullable Object toField(@Nullable Object value, Type.Kind like, int depth) {
        if (value instanceof String || value instanceof ConsString) {
            return whole(value.toString());
        } else if (value instanceof Number number) {
            return number(number, like);
        } else if (value == null || value instanceof Boolean) {
            return value;
        } else if (isAbsent(value) || value instanceof TypedNull) {
            return null;
        } else if (depth == MAX_DEPTH) {
            throw new ValueException("it holds itself, or is nested more than " + MAX_DEPTH + " deep");
        } else if (value instanceof NativeUint8Array bytes) {
            return copyOf(bytes);
        } else if (value instanceof Scriptable object) {
            return switch (object.getClassName()) {
                case "Date" -> time((ScriptableObject) object, like);
                case "Array", "Set" -> list(elementsOf(object), depth);
                case "Map" -> map((Scriptable) callStatic("Object", "fromEntries", object), depth);
                case "Object" -> map(object, depth);
                case "Number", "Boolean" -> toField(ScriptRuntime.toPrimitive(object), like, depth);
                default -> whole(Operators.text(object));
            };
        }
        throw new ValueException("no field can hold a " + ScriptRuntime.typeof(value));
    }

    static byte[] copyOf(NativeUint8Array bytes) {
        return Arrays.copyOfRange(
                bytes.getBuffer().getBuffer(), bytes.getByteOffset(), bytes.getByteOffset() + bytes.getByteLength());
    }

    /** The elements of an array or set, or the entries of a map. */
    NativeArray elementsOf(Scriptable object) {
        return object instanceof NativeArray array ? array : (NativeArray) callStatic("Array", "from", object);
    }

    private Object callStatic(String owner, String method, Object argument) {
        return ScriptableObject.callMethod((Scriptable) scope.get(owner, scope), method, new Object[] {argument});
    }

    private List<@Nullable Object> list(NativeArray array, int depth) {
        if (array.getLength() > MAX_ELEMENTS) {
            throw new ValueException("it has more than " + MAX_ELEMENTS + " elements");
        }
        List<@Nullable Object> elements = new ArrayList<>();
        for (int index = 0; index < array.getLength(); index++) {
            elements.add(toField(array.get(index, array), Type.Kind.ANY, depth + 1));
        }
        return elements;
    }

    private Map<String, @Nullable Object> map(Scriptable object, int depth) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (Object id : object.getIds()) {
            Object member = get(object, id);
            if (!isAbsent(member)) {
                members.put(whole(id.toString()), toField(member, Type.Kind.ANY, depth + 1));
            }
        }
        return members;
    }

    private static Object number(Number number, Type.Kind like) {
        if (number instanceof Exact || number instanceof BigInteger) {
            Exact exact = Exact.of(number);
            BigDecimal decimal = exact.toDecimal();
            return exact.isIntegral() && like != Type.Kind.DECIMAL ? decimal.toBigInteger() : decimal;
        } else if (like == Type.Kind.DECIMAL && Double.isFinite(number.doubleValue())) {
            return Exact.of(number).toDecimal();
        }
        boolean integer = switch (like) {
            case DOUBLE, FLOAT -> false;
            case INTEGER -> number instanceof Real || Numbers.isInteger(number);
            default -> Numbers.isInteger(number);
        };
        return integer ? (Object) number.longValue() : (Object) number.doubleValue();
    }

    /** Finds half a character before any part of a row is written. */
    private String whole(String text) {
        for (int index = 0; index < text.length(); index++) {
            if (Character.isSurrogate(text.charAt(index))) {
                conversion.convert(text, Type.TEXT);
                break;
            }
        }
        return text;
    }

    private Scriptable date(Temporal value) {
        long milliseconds = Moments.toMilliseconds(value, zone);
        ScriptableObject date = (ScriptableObject) construct("Date", (double) milliseconds);
        date.associateValue(ORIGIN, new Origin(value, milliseconds));
        return date;
    }

    private Object time(ScriptableObject date, Type.Kind like) {
        double milliseconds = ScriptRuntime.toNumber(date);
        if (Double.isNaN(milliseconds)) {
            throw new ValueException("it is an invalid date");
        }
        Type.Kind kind = like;
        if (date.getAssociatedValue(ORIGIN) instanceof Origin origin) {
            if (origin.milliseconds() == (long) milliseconds) {
                return origin.value();
            } else if (like == Type.Kind.ANY && !(origin.value() instanceof Instant)) {
                kind = origin.value() instanceof LocalDate ? Type.Kind.DATE : Type.Kind.TIMESTAMP;
            }
        }
        return Moments.ofMilliseconds((long) milliseconds, kind, zone);
    }
}
