package io.stagecoach.runtime.pipeline;

import io.stagecoach.api.Secret;
import io.stagecoach.runtime.library.OptionType;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads single option values from their text. Each method throws {@code IllegalArgumentException} for bad text. */
final class Scalars {
    private static final Pattern DURATION = Pattern.compile("(\\d{1,9}) ?(ms|s|m|h|d)", Pattern.CASE_INSENSITIVE);
    private static final Pattern GROUPED = Pattern.compile("-?\\d{1,3}(_\\d{3})+");

    private Scalars() {}

    static Object parse(String text, OptionType type, Path folder) {
        String word = text.strip();
        return switch (type.kind()) {
            case BOOLEAN -> truth(word);
            case INT -> Integer.valueOf(ungrouped(word));
            case LONG -> Long.valueOf(ungrouped(word));
            case DOUBLE -> finite(new BigDecimal(word).doubleValue());
            case DECIMAL -> new BigDecimal(word);
            case DURATION -> duration(word);
            case PATH -> path(text, folder);
            case URI -> URI.create(word);
            case CHARSET -> Charset.forName(word);
            case SECRET -> new Secret(text);
            case ENUM ->
                type.constants().stream()
                        .filter(constant -> Suggestions.plain(constant).equals(Suggestions.plain(word)))
                        .findFirst()
                        .orElseThrow(IllegalArgumentException::new);
            case TEXT, TEMPLATE, KEYS, ANY, LIST, MAP, RECORD -> text;
        };
    }

    private static boolean truth(String word) {
        return switch (word.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw new IllegalArgumentException();
        };
    }

    private static double finite(double number) {
        if (Double.isInfinite(number)) {
            throw new IllegalArgumentException();
        }
        return number;
    }

    private static String ungrouped(String word) {
        return GROUPED.matcher(word).matches() ? word.replace("_", "") : word;
    }

    private static Duration duration(String word) {
        Matcher matcher = DURATION.matcher(word);
        if (!matcher.matches()) {
            throw new IllegalArgumentException();
        }
        ChronoUnit unit = switch (matcher.group(2).toLowerCase(Locale.ROOT)) {
            case "ms" -> ChronoUnit.MILLIS;
            case "s" -> ChronoUnit.SECONDS;
            case "m" -> ChronoUnit.MINUTES;
            case "h" -> ChronoUnit.HOURS;
            default -> ChronoUnit.DAYS;
        };
        return Duration.of(Long.parseLong(matcher.group(1)), unit);
    }

    private static Path path(String text, Path folder) {
        if (text.isBlank()) {
            throw new IllegalArgumentException();
        }
        if (text.startsWith("~/")) {
            return Path.of(System.getProperty("user.home"), text.substring(2));
        }
        return text.equals("-") ? Path.of(text) : folder.resolve(text).normalize();
    }
}
