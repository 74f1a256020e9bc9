package io.stagecoach.stage.transform.flow;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Conversion;
import io.stagecoach.api.Default;
import io.stagecoach.api.Range;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import io.stagecoach.stage.transform.columns.TypeNames;
import io.stagecoach.stage.transform.text.TextFunctions;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a generator makes one field.
 *
 * @param type the field's type, as {@code select} names it
 * @param value a constant
 * @param min the least random number, timestamp, or length of text or bytes
 * @param max the greatest
 * @param chance how likely a random boolean is to be true, from 0 to 1
 */
public record Recipe(
        @Default("text") String type,
        Optional<String> value,
        Optional<String> min,
        Optional<String> max,
        @Range(min = 0, max = 1) Optional<Double> chance) {
    private static final String CHARACTERS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

    public Recipe {
        if (Stream.of(value, min, chance).filter(Optional::isPresent).count() != 1
                || min.isPresent() != max.isPresent()) {
            throw new IllegalArgumentException("a field has a `value`, or `min` and `max`, or a `chance`");
        }
    }

    Supplier<@Nullable Object> maker(Type wanted, Conversion conversion) {
        if (value.isPresent()) {
            Object constant = conversion.convert(value.get(), wanted);
            if (constant instanceof String && !TypeNames.holdsText(wanted)) {
                throw new ValueException("it is " + constant);
            }
            return () -> constant;
        }
        Supplier<Object> random = chance.isPresent()
                ? () -> ThreadLocalRandom.current().nextDouble() < chance.get()
                : ranged(wanted, conversion);
        return () -> conversion.convert(random.get(), wanted);
    }

    private Supplier<Object> ranged(Type wanted, Conversion conversion) {
        if (TypeNames.isFloating(wanted) || wanted.kind() == Type.Kind.DECIMAL) {
            double least = bound(min, Type.DOUBLE, Double.class, conversion);
            double span = bound(max, Type.DOUBLE, Double.class, conversion) - least;
            requireOrder(span >= 0);
            return () -> least + span * ThreadLocalRandom.current().nextDouble();
        } else if (wanted.equals(Type.TIMESTAMP)) {
            LocalDateTime first = bound(min, wanted, LocalDateTime.class, conversion);
            long span = Duration.between(first, bound(max, wanted, LocalDateTime.class, conversion))
                    .toMillis();
            requireOrder(span >= 0);
            return () -> first.plus(Duration.ofMillis(between(0, span)));
        }
        long least = bound(min, Type.BIGINT, Long.class, conversion);
        long most = bound(max, Type.BIGINT, Long.class, conversion);
        requireOrder(least <= most);
        if (wanted.kind() == Type.Kind.INTEGER) {
            return () -> between(least, most);
        } else if ((wanted.kind() != Type.Kind.TEXT && wanted.kind() != Type.Kind.BYTES)
                || least < 0
                || most > TextFunctions.MAX_PADDED) {
            throw new ValueException(
                    "`min` and `max` are for numbers, timestamps, and lengths from 0 to " + TextFunctions.MAX_PADDED);
        }
        return () -> letters((int) between(least, most));
    }

    private static <T> T bound(Optional<String> text, Type type, Class<T> kind, Conversion conversion) {
        Object bound = conversion.convert(text.orElseThrow(), type);
        if (!kind.isInstance(bound)) {
            throw new ValueException("\"" + text.get() + "\" is no bound");
        }
        return kind.cast(requireNonNull(bound));
    }

    private static void requireOrder(boolean ordered) {
        if (!ordered) {
            throw new ValueException("`min` is above `max`");
        }
    }

    private static long between(long least, long most) {
        return least == most
                ? least
                : ThreadLocalRandom.current().nextLong(least, most == Long.MAX_VALUE ? most : most + 1);
    }

    private static String letters(int length) {
        char[] letters = new char[length];
        for (int index = 0; index < length; index++) {
            letters[index] = CHARACTERS.charAt(ThreadLocalRandom.current().nextInt(CHARACTERS.length()));
        }
        return new String(letters);
    }
}
