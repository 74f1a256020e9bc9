package io.stagecoach.stage.transform.relational.key;

import io.stagecoach.api.Column;
import io.stagecoach.api.Type;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Values that can be compared with each other as they are. */
public enum Family {
    BOOLEAN(Type.BOOLEAN, "booleans"),
    NUMBER(Type.DECIMAL, "numbers"),
    TIME(Type.TIME, "times of day"),
    MOMENT(Type.TIMESTAMP, "dates or timestamps"),
    INSTANT(Type.TIMESTAMP_TZ, "timestamps with a zone"),
    TEXT(Type.TEXT, "text"),
    BYTES(Type.BYTES, "bytes"),
    UUID(Type.UUID, "UUIDs"),
    NESTED(Type.ANY, "lists or maps");

    @SuppressWarnings("ImmutableEnumChecker") // A Type is immutable.
    private final Type type;

    private final String plural;

    Family(Type type, String plural) {
        this.type = type;
        this.plural = plural;
    }

    /** The type as which other values are read, to be compared with these. */
    public Type type() {
        return type;
    }

    /** The family of a type's values; none if the type does not tell. */
    public static Set<Family> of(Type type) {
        return switch (type.kind()) {
            case BOOLEAN -> EnumSet.of(BOOLEAN);
            case INTEGER, FLOAT, DOUBLE, DECIMAL -> EnumSet.of(NUMBER);
            case TIME -> EnumSet.of(TIME);
            case DATE, TIMESTAMP -> EnumSet.of(MOMENT);
            case TIMESTAMP_TZ -> EnumSet.of(INSTANT);
            case TEXT, JSON, DATABASE -> EnumSet.of(TEXT);
            case BYTES -> EnumSet.of(BYTES);
            case UUID -> EnumSet.of(UUID);
            case LIST -> EnumSet.of(NESTED);
            case ANY -> EnumSet.noneOf(Family.class);
        };
    }

    /** The families of a column's values. */
    public static Set<Family> in(Column column) {
        Set<Family> families = of(column.type());
        for (int row = 0; column.type().kind() == Type.Kind.ANY && row < column.size(); row++) {
            Object value = column.get(row);
            if (value != null) {
                families.add(ofValue(value));
            }
        }
        return families;
    }

    private static Family ofValue(Object value) {
        if (value instanceof String) {
            return TEXT;
        } else if (value instanceof Number) {
            return NUMBER;
        } else if (value instanceof Boolean) {
            return BOOLEAN;
        } else if (value instanceof LocalTime) {
            return TIME;
        } else if (value instanceof LocalDate || value instanceof LocalDateTime) {
            return MOMENT;
        } else if (value instanceof Instant) {
            return INSTANT;
        } else if (value instanceof byte[]) {
            return BYTES;
        }
        return value instanceof java.util.UUID ? UUID : NESTED;
    }

    /** The family as which all these can be read; none if there is no such family. Text can be read as any other. */
    public static Optional<Family> common(Set<Family> first, Set<Family> second) {
        Set<Family> all = EnumSet.noneOf(Family.class);
        all.addAll(first);
        all.addAll(second);
        if (!all.contains(NESTED)) {
            all.remove(TEXT);
        }
        if (all.contains(INSTANT)) {
            all.remove(MOMENT);
        }
        return all.size() > 1
                ? Optional.empty()
                : Optional.of(all.isEmpty() ? TEXT : all.iterator().next());
    }

    /** Whether values of these families need no conversion to be of this one. */
    public boolean covers(Set<Family> families) {
        return families.size() == (families.contains(this) ? 1 : 0);
    }

    public static String spell(Set<Family> families) {
        return families.stream().map(family -> family.plural).collect(Collectors.joining(" and "));
    }
}
