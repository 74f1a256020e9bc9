package io.stagecoach.runtime.isolation;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Context;
import io.stagecoach.api.Field;
import io.stagecoach.api.Row;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Secret;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How values of a declared type cross between the processes. The declaration decides what is read, so a child never
 * chooses a class for its parent to make.
 *
 * @param parts the shapes of a record's components, or of a container's type arguments
 */
record Shape(Kind kind, Class<?> type, List<Shape> parts) {
    /** The forms that {@link ValueCodec} knows. */
    enum Kind {
        NOTHING(void.class),
        BOOLEAN(boolean.class, Boolean.class),
        INT(int.class, Integer.class),
        LONG(long.class, Long.class),
        DOUBLE(double.class, Double.class),
        TEXT(String.class),
        BYTES(byte[].class),
        /** A value that is made again from its text. */
        SPELLED(Duration.class, Path.class, URI.class, Charset.class, ZoneId.class, BigDecimal.class),
        LIST(List.class),
        MAP(Map.class),
        OPTIONAL(Optional.class),
        BATCH(Batch.class),
        ROW(Row.class),
        SCHEMA(Schema.class),
        FIELD(Field.class),
        CHECKPOINT(Checkpoint.class),
        SECRET(Secret.class),
        ENUM,
        RECORD,
        /** An option, which travels with the name of its class; from the parent only. */
        OPTION(Object.class),
        /** An object that stays where it is, behind a proxy; from the parent only. */
        REFERENCE;

        @SuppressWarnings("ImmutableEnumChecker")
        final List<Class<?>> types;

        Kind(Class<?>... types) {
            this.types = List.of(types);
        }
    }

    /** @throws IllegalArgumentException if values of the type can't cross in that direction */
    static Shape of(java.lang.reflect.Type declared, boolean fromParent) {
        java.lang.reflect.Type raw = declared instanceof ParameterizedType generic ? generic.getRawType() : declared;
        Kind kind = raw instanceof Class<?> plain ? kindOf(plain) : null;
        if (kind == null || (!fromParent && (kind == Kind.OPTION || kind == Kind.REFERENCE))) {
            throw new IllegalArgumentException(declared.getTypeName() + " can't cross between processes");
        }
        Class<?> type = (Class<?>) raw;
        List<Shape> parts = new ArrayList<>();
        if (kind == Kind.RECORD) {
            for (RecordComponent component : type.getRecordComponents()) {
                parts.add(of(component.getGenericType(), fromParent));
            }
        } else if (declared instanceof ParameterizedType generic) {
            for (java.lang.reflect.Type argument : generic.getActualTypeArguments()) {
                parts.add(of(argument, fromParent));
            }
        } else {
            for (int left = type.getTypeParameters().length; left > 0; left--) {
                parts.add(of(Object.class, fromParent));
            }
        }
        return new Shape(kind, type, parts);
    }

    /** The class under which an option's value travels. */
    static Class<?> classOf(Object option) {
        for (Kind kind : Kind.values()) {
            for (Class<?> type : kind.types) {
                if (kind != Kind.OPTION && type.isInstance(option)) {
                    return type;
                }
            }
        }
        return option.getClass();
    }

    private static @Nullable Kind kindOf(Class<?> type) {
        for (Kind kind : Kind.values()) {
            if (kind.types.contains(type)) {
                return kind;
            }
        }
        if (type.isEnum()) {
            return Kind.ENUM;
        } else if (type.isRecord()) {
            return Kind.RECORD;
        }
        return type.isInterface() && type.getPackageName().equals(Context.class.getPackageName())
                ? Kind.REFERENCE
                : null;
    }
}
