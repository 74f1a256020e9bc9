package io.stagecoach.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;

/**
 * An option that says how another system spells times and bytes as text. A {@link Speller} applies it. The patterns are
 * those of {@link java.text.SimpleDateFormat}.
 *
 * @param timeZone the zone of the times in text; by default the pipeline's
 * @param timestampFormat the pattern of a date with a time of day
 * @param dateFormat the pattern of a date
 * @param timeFormat the pattern of a time of day
 * @param otherFormats patterns for reading text that fits none of those three
 * @param encoding the encoding of text that is held as bytes
 */
public record Spelling(
        Optional<String> timeZone,
        @Default("yyyy-MM-dd HH:mm:ss") String timestampFormat,
        @Default("yyyy-MM-dd") String dateFormat,
        @Default("HH:mm:ss") String timeFormat,
        List<String> otherFormats,
        @Default("UTF-8") Charset encoding) {
    /** What a pipeline gets when it sets nothing. */
    public static final Spelling DEFAULT =
            new Spelling(Optional.empty(), "yyyy-MM-dd HH:mm:ss", "yyyy-MM-dd", "HH:mm:ss", List.of(), UTF_8);

    public Spelling {
        otherFormats = List.copyOf(otherFormats);
    }
}
