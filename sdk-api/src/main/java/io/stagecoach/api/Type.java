package io.stagecoach.api;

import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The type of a field. */
public final class Type {
    /** A family of types. Each says which class {@link Row#get} returns and, if it has one, its packed form. */
    public enum Kind {
        /** {@code Boolean}; packed as 0 or 1. */
        BOOLEAN,
        /** {@code Long}, of 16, 32 or 64 bits; packed as itself. Any of Java's integer classes may be set. */
        INTEGER,
        /** {@code Float}; packed as the raw bits of the same number as a {@code double}. */
        FLOAT,
        /** {@code Double}; packed as its raw bits. */
        DOUBLE,
        /** {@code BigDecimal}; packed as an unscaled value of up to 18 digits with a scale from 0 to 127. */
        DECIMAL,
        /** {@code LocalDate}; packed as days since 1970. */
        DATE,
        /** {@code LocalTime}; packed as microseconds since midnight. */
        TIME,
        /** {@code LocalDateTime}; packed as microseconds since 1970. */
        TIMESTAMP,
        /** {@code Instant}; packed as microseconds since 1970. An offset or zoned date-time may be set. */
        TIMESTAMP_TZ,
        /** {@code String}, held as UTF-8. */
        TEXT,
        /** {@code byte[]}. */
        BYTES,
        /** {@code UUID}, held as 16 bytes, most significant first. */
        UUID,
        /** A JSON document as a {@code String}, held as UTF-8. */
        JSON,
        /** A database's own type, carried by name in its text form as a {@code String}, held as UTF-8. */
        DATABASE,
        /** A {@code List} of one type. */
        LIST,
        /** Values that differ from row to row: any of the above, and lists and maps from text to them. */
        ANY
    }

    public static final Type BOOLEAN = of(Kind.BOOLEAN, 0);
    public static final Type SMALLINT = of(Kind.INTEGER, 16);
    public static final Type INTEGER = of(Kind.INTEGER, 32);
    public static final Type BIGINT = of(Kind.INTEGER, 64);
    public static final Type FLOAT = of(Kind.FLOAT, 0);
    public static final Type DOUBLE = of(Kind.DOUBLE, 0);
    /** A decimal of any size and scale. */
    public static final Type DECIMAL = of(Kind.DECIMAL, 0);

    public static final Type DATE = of(Kind.DATE, 0);
    public static final Type TIME = of(Kind.TIME, 0);
    public static final Type TIMESTAMP = of(Kind.TIMESTAMP, 0);
    public static final Type TIMESTAMP_TZ = of(Kind.TIMESTAMP_TZ, 0);
    /** Text of any length. */
    public static final Type TEXT = of(Kind.TEXT, 0);

    public static final Type BYTES = of(Kind.BYTES, 0);
    public static final Type UUID = of(Kind.UUID, 0);
    public static final Type JSON = of(Kind.JSON, 0);
    public static final Type ANY = of(Kind.ANY, 0);

    private final Kind kind;
    private final int precision;
    private final int scale;
    private final @Nullable Type element;
    private final String databaseName;
    private final boolean fromJson;

    private Type(Kind kind, int precision, int scale, @Nullable Type element, String databaseName) {
        this(kind, precision, scale, element, databaseName, false);
    }

    private Type(Kind kind, int precision, int scale, @Nullable Type element, String databaseName, boolean fromJson) {
        this.fromJson = fromJson;
        this.kind = kind;
        this.precision = precision;
        this.scale = scale;
        this.element = element;
        this.databaseName = databaseName;
    }

    private static Type of(Kind kind, int precision) {
        return new Type(kind, precision, 0, null, "");
    }

    /** A decimal of at most {@code precision} digits, {@code scale} of them after the point. */
    public static Type decimal(int precision, int scale) {
        if (precision < 1) {
            throw new IllegalArgumentException("a decimal has at least one digit; Type.DECIMAL has no bounds");
        }
        return new Type(Kind.DECIMAL, precision, scale, null, "");
    }

    /** Text of at most {@code length} characters (code points). */
    public static Type text(int length) {
        return of(Kind.TEXT, length);
    }

    public static Type list(Type element) {
        return new Type(Kind.LIST, 0, 0, element, "");
    }

    /** A type that only a database knows, such as {@code interval}. */
    public static Type database(String name) {
        return new Type(Kind.DATABASE, 0, 0, null, name);
    }

    /**
     * This type for values that were read from JSON. It differs only for text and {@link #ANY}, and only when they are
     * converted to {@link #JSON}: a string then stays a string, unless it holds an object or an array.
     */
    public Type fromJson() {
        return kind == Kind.TEXT || kind == Kind.ANY ? new Type(kind, precision, 0, null, "", true) : this;
    }

    /** Whether this is text or {@link #ANY} that {@link #fromJson} gave. */
    public boolean isFromJson() {
        return fromJson;
    }

    public Kind kind() {
        return kind;
    }

    /** An integer's bits, a decimal's digits or a text's characters; 0 if there is no bound. */
    public int precision() {
        return precision;
    }

    /** A bounded decimal's digits after the point. */
    public int scale() {
        return scale;
    }

    /** The type of a list's elements; {@link #ANY} for every other type. */
    public Type element() {
        return element == null ? ANY : element;
    }

    /** The name given to {@link #database}; empty for every other type. */
    public String databaseName() {
        return databaseName;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other == this
                || (other instanceof Type type
                        && kind == type.kind
                        && precision == type.precision
                        && scale == type.scale
                        && fromJson == type.fromJson
                        && Objects.equals(element, type.element)
                        && databaseName.equals(type.databaseName));
    }

    @Override
    public int hashCode() {
        return Objects.hash(kind, precision, scale, element, databaseName, fromJson);
    }

    @Override
    public String toString() {
        return switch (kind) {
            case INTEGER -> precision == 16 ? "smallint" : precision == 32 ? "integer" : "bigint";
            case DECIMAL -> precision == 0 ? "decimal" : "decimal(" + precision + "," + scale + ")";
            case TEXT -> precision == 0 ? "text" : "text(" + precision + ")";
            case TIMESTAMP_TZ -> "timestamp with time zone";
            case LIST -> "list of " + element();
            case DATABASE -> databaseName;
            case BOOLEAN, FLOAT, DOUBLE, DATE, TIME, TIMESTAMP, BYTES, UUID, JSON, ANY ->
                kind.name().toLowerCase(Locale.ROOT);
        };
    }
}
