package io.stagecoach.stage.script;

import io.stagecoach.api.Conversion;
import io.stagecoach.api.Type;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import org.jspecify.annotations.Nullable;

/** Relates dates and times to the count of milliseconds that is all a script's {@code Date} holds. */
public final class Moments {
    private Moments() {}

    /** The zone in which scripts see times that have none. */
    public static ZoneId zoneOf(Conversion conversion) {
        return conversion.timeZone().orElse(ZoneOffset.UTC);
    }

    public static boolean isMoment(@Nullable Object value) {
        return value instanceof Instant || value instanceof LocalDateTime || value instanceof LocalDate;
    }

    public static long toMilliseconds(Temporal value, ZoneId zone) {
        Temporal moment = value instanceof LocalDate day ? day.atStartOfDay() : value;
        return (moment instanceof LocalDateTime local ? local.atZone(zone).toInstant() : (Instant) moment)
                .toEpochMilli();
    }

    /** An instant, unless it takes the place of a date or a timestamp without a zone. */
    public static Temporal ofMilliseconds(long milliseconds, Type.Kind like, ZoneId zone) {
        Instant instant = Instant.ofEpochMilli(milliseconds);
        if (like != Type.Kind.DATE && like != Type.Kind.TIMESTAMP) {
            return instant;
        }
        LocalDateTime local = LocalDateTime.ofInstant(instant, zone);
        return like == Type.Kind.DATE && local.toLocalTime().equals(LocalTime.MIDNIGHT) ? local.toLocalDate() : local;
    }
}
