package io.stagecoach.jdbc.source;

import static java.time.temporal.ChronoUnit.SECONDS;

import io.stagecoach.api.Conversion;
import io.stagecoach.api.Field;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The columns along which a dataset is read incrementally, and what their types imply. */
final class Cursor {
    /** How far below the highest whole number a transaction that is still open is expected. */
    private static final long RECENT_NUMBERS = 1_000_000;
    /** Larger numbers are taken for fine clocks, in which a million is no time at all. */
    private static final long LARGEST_COUNTER = 100_000_000_000_000L;

    private static final ZoneOffset EASTERNMOST = ZoneOffset.ofHours(14);
    private static final ZoneOffset WESTERNMOST = ZoneOffset.ofHours(-12);
    private static final Instant NEVER = Instant.ofEpochMilli(Long.MAX_VALUE / 2);

    final Ordering order;
    /** Whether it is the dataset's key, so that no row comes twice. */
    final boolean isKey;

    final boolean hasKey;
    final List<String> keyNames;

    private final SourceConfig config;
    private final Field first;

    Cursor(SourceConfig config, Schema schema, Conversion conversion) {
        Ordering given = Ordering.of(schema, config.incremental(), conversion);
        this.config = config;
        this.first = given.fields().get(0);
        this.keyNames = schema.key();
        this.hasKey = !schema.key().isEmpty();
        this.isKey = Set.copyOf(given.names()).equals(Set.copyOf(schema.key()));
        // Columns after a timestamp could only break ties, which are remembered anyway.
        this.order = isClock() ? new Ordering(List.of(first), conversion) : given;
    }

    /** Whether its rows are upserts that have a key. Those without may well be loaded as inserts. */
    boolean repeatsHarmlessly() {
        return hasKey && upserts();
    }

    boolean upserts() {
        return !isKey;
    }

    boolean isClock() {
        return first.type().kind() == Type.Kind.TIMESTAMP || first.type().kind() == Type.Kind.TIMESTAMP_TZ;
    }

    /** Whether new rows may share the highest value for any length of time, as they do a date or a batch's number. */
    boolean isCoarse() {
        return !isKey && !isClock();
    }

    boolean isNullable() {
        return order.fields().stream().anyMatch(Field::nullable);
    }

    void checkInitialOffset() {
        boolean needsOne = config.initialOffset().isPresent() || Selection.usesOffset(config.query());
        if (needsOne && order.fields().size() > 1) {
            throw new StageException(
                            "bad-offset",
                            "`initialOffset` and ${OFFSET} stand for one column, not for " + order.names())
                    .atOption("incremental");
        }
        try {
            if (needsOne) {
                lowest();
            }
        } catch (StageException e) {
            throw e.atOption("initialOffset");
        }
    }

    /** The point after which the first run starts. A query that refers to the offset says so itself. */
    List<String> start() {
        return config.initialOffset().isEmpty() || Selection.usesOffset(config.query()) ? List.of() : List.of(lowest());
    }

    /** The selection, with the offset that makes its query cover the rows after the point. */
    Selection after(List<String> point, Lease lease) {
        return Selection.usesOffset(config.query())
                ? lease.selection().from(lease.reading().spell(first.type(), point.isEmpty() ? lowest() : point.get(0)))
                : lease.selection();
    }

    private String lowest() {
        if (config.initialOffset().isPresent()) {
            return checked(first, config.initialOffset().get());
        }
        return switch (first.type().kind()) {
            case INTEGER -> Long.toString(-1L << (first.type().precision() - 1));
            case DECIMAL, DOUBLE, ANY -> "-999999999999999999";
            case DATE -> "0001-01-01";
            case TIMESTAMP, TIMESTAMP_TZ -> "0001-01-01 00:00:00";
            case UUID -> new UUID(0, 0).toString();
            case TEXT -> "";
            case BOOLEAN, FLOAT, BYTES, TIME, JSON, DATABASE, LIST ->
                throw new StageException(
                        "bad-offset", "${OFFSET} needs an `initialOffset` for a column of " + first.type());
        };
    }

    /** A user's value in the form that offsets have. A time without a zone is in UTC, as it is for the session. */
    private String checked(Field field, String text) {
        try {
            Object value = new Conversion(Optional.of(ZoneOffset.UTC)).convert(text, field.type());
            if (value == null) {
                throw new ValueException("it is empty");
            }
            return order.text(value);
        } catch (ValueException e) {
            throw new StageException(
                    "bad-offset",
                    "\"" + text + "\" is no value of \"" + field.name() + "\" (" + field.type() + "): "
                            + e.getMessage());
        }
    }

    /** The offset that carries on after the values that a user has set. */
    Offset change(Offset offset, Map<String, String> values) {
        Schema fields = Schema.of(order.fields());
        Offset changed = offset;
        for (Map.Entry<String, String> value : values.entrySet()) {
            int index = value.getKey().isEmpty() && fields.size() == 1 ? 0 : fields.indexOf(value.getKey());
            if (index < 0) {
                throw new StageException(
                        "bad-offset",
                        "its offset has no value \"" + value.getKey() + "\" to set, only " + fields.names());
            }
            changed = changed.with(fields.field(index).name(), checked(fields.field(index), value.getValue()));
        }
        if (order.pointOf(changed).isEmpty()) {
            throw new StageException("bad-offset", "its offset needs a value for each of " + fields.names());
        }
        Progress progress = Progress.of(changed, this);
        progress.forgetRanges();
        return progress.toOffset();
    }

    /**
     * The point between the two up to which rows are too old for an ordinary transaction to add any; empty if there is
     * none, or the type does not tell.
     */
    List<String> distant(List<String> reached, List<String> highest) {
        Object top = order.fields().size() == 1 ? parsed(highest) : null;
        Object bottom = reached.isEmpty() || top == null ? null : parsed(reached);
        if (top instanceof LocalDateTime time) {
            return above(time.minus(config.window()), LocalDateTime.class, bottom);
        } else if (top instanceof Instant time) {
            return above(time.minus(config.window()), Instant.class, bottom);
        } else if (top instanceof LocalDate day) {
            return above(day.minusDays(config.window().toDays() + 2), LocalDate.class, bottom);
        } else if (top instanceof Long number
                && first.type().kind() == Type.Kind.INTEGER
                && number > RECENT_NUMBERS
                && number < LARGEST_COUNTER) {
            return above(number - RECENT_NUMBERS, Long.class, bottom);
        }
        return List.of();
    }

    private <T extends Comparable<? super T>> List<String> above(T point, Class<T> kind, @Nullable Object bottom) {
        return kind.isInstance(bottom) && point.compareTo(kind.cast(bottom)) <= 0
                ? List.of()
                : List.of(order.text(point));
    }

    /** The point above which a value is surely dated ahead; empty if the cursor is no date or time. */
    List<String> horizon(Instant now) {
        LocalDateTime latest = LocalDateTime.ofInstant(now, EASTERNMOST).plus(config.window());
        return switch (order.fields().size() == 1 ? first.type().kind() : Type.Kind.ANY) {
            case TIMESTAMP_TZ ->
                List.of(order.text(now.plus(config.window().dividedBy(2))
                        .truncatedTo(SECONDS)
                        .plusSeconds(1)));
            case TIMESTAMP -> List.of(order.text(latest.truncatedTo(SECONDS)));
            case DATE -> List.of(order.text(latest.toLocalDate().plusDays(1)));
            default -> List.of();
        };
    }

    /** When the clocks of all zones will have passed a point of a cursor that has a horizon. */
    Instant passed(List<String> point) {
        Object value = parsed(point);
        if (value instanceof Instant instant) {
            return instant;
        } else if (value instanceof LocalDateTime time) {
            return time.toInstant(WESTERNMOST);
        } else if (value instanceof LocalDate day) {
            return day.plusDays(1).atStartOfDay().toInstant(WESTERNMOST);
        }
        return "infinity".equals(value) ? NEVER : Instant.EPOCH;
    }

    /** Whether the point may lie ahead of the column's clock, going by nothing but the time in each zone. */
    boolean mayLieAhead(List<String> point, Instant now) {
        return first.type().kind() == Type.Kind.TIMESTAMP
                && passed(point).plus(config.window()).isAfter(now);
    }

    private @Nullable Object parsed(List<String> point) {
        return order.conversion()
                .convert(point.get(0), first.type().kind() == Type.Kind.INTEGER ? Type.BIGINT : first.type());
    }
}
