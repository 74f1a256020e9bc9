package io.stagecoach.security;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How much memory the process of an isolated library may take. */
public record MemoryCap(long megabytes) {
    public static final MemoryCap USUAL = new MemoryCap(512);

    private static final int LEAST_MEGABYTES = 128;

    /**
     * Reads a size such as {@code 256m} or {@code 2g}.
     *
     * @throws IllegalArgumentException with the cause in an operator's terms
     */
    public static MemoryCap parse(String text) {
        Matcher size = Pattern.compile("(\\d{1,7}) ?([mg])b?", Pattern.CASE_INSENSITIVE)
                .matcher(text.strip());
        long megabytes =
                size.matches() ? Long.parseLong(size.group(1)) * (size.group(2).equalsIgnoreCase("g") ? 1024 : 1) : 0;
        if (megabytes < LEAST_MEGABYTES) {
            throw new IllegalArgumentException("the memory must be a size of at least " + LEAST_MEGABYTES
                    + "m, such as 256m or 2g, not \"" + text + "\"");
        }
        return new MemoryCap(megabytes);
    }

    /** The lower of the two. */
    public MemoryCap within(MemoryCap other) {
        return megabytes <= other.megabytes ? this : other;
    }
}
