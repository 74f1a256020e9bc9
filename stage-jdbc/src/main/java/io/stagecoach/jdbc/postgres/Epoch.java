package io.stagecoach.jdbc.postgres;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** PostgreSQL counts days and microseconds from the year 2000; packed values count from 1970. */
final class Epoch {
    static final int DAYS = 10_957;
    static final long SECONDS = DAYS * 86_400L;
    static final long MICROS_PER_SECOND = 1_000_000;
    static final long MICROS = SECONDS * MICROS_PER_SECOND;
    static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;

    static final String INFINITY = "infinity";
    static final String MINUS_INFINITY = "-infinity";
    static final String END_OF_DAY = "24:00:00";

    private Epoch() {}

    /** A timestamp that has no packed form, as an instant; one without a zone is taken to be in UTC. */
    static Instant instant(Object timestamp) {
        return timestamp instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : (Instant) timestamp;
    }

    /** Rounds as the server does, half to even. */
    static long micros(long seconds, int nanos) {
        return seconds * MICROS_PER_SECOND + (long) Math.rint(nanos / 1000.0);
    }
}
