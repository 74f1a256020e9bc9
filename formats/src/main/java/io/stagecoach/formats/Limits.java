package io.stagecoach.formats;

/** The most that a reader takes. What costs memory is a share of the heap, so that it is refused before that runs out. */
public final class Limits {
    private static final long HEAP = Runtime.getRuntime().maxMemory();
    private static final int MOST_RECORD_MEGABYTES = 100;

    /** Ends the message about a limit that is a share of the heap. */
    public static final String MORE_HEAP = "A larger heap allows more, as with JAVA_OPTS=-Xmx4g";

    /** Of one record, as UTF-8. It is copied several times on its way, and others are under way beside it. */
    static final int RECORD_BYTES = (int) Math.max(1, Math.min(MOST_RECORD_MEGABYTES, (HEAP >> 20) / 16)) << 20;

    /** In one row. */
    static final int FIELDS = 100_000;

    /** The keys, values and brackets of one JSON record, each of which may become an object. */
    static final long JSON_TOKENS = HEAP / 512;

    static final int JSON_DEPTH = 1000;
    static final int JSON_DIGITS = 150_000;
    static final int JSON_EXPONENT = 1000;

    static final String TOO_MANY_FIELDS = "the row has more than the limit of " + FIELDS + " fields";

    private Limits() {}

    static String recordTooLarge() {
        return "the record is larger than the limit of " + (RECORD_BYTES >> 20)
                + " MB. Is a quote or bracket left open?"
                + (RECORD_BYTES >> 20 < MOST_RECORD_MEGABYTES ? " " + MORE_HEAP + "." : "");
    }
}
