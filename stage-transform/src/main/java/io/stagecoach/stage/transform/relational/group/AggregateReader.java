package io.stagecoach.stage.transform.relational.group;

import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import io.stagecoach.stage.transform.relational.Names;
import io.stagecoach.stage.transform.relational.key.Family;
import io.stagecoach.stage.transform.relational.key.KeyPart;
import io.stagecoach.stage.transform.relational.spill.Room;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads an aggregate such as {@code max(age)}, and works out its type. */
final class AggregateReader {
    private static final String OPTION = "aggregates";
    private static final Pattern CALL =
            Pattern.compile("(?is)\\s*(\\w+)\\s*\\(\\s*(distinct\\s+)?(\"[^\"]*\"|[^,]*?)\\s*(?:,(.*))?\\)\\s*");

    /** Kettle's names, and SQL's. */
    private static final Map<String, String> SYNONYMS = Map.of(
            "average", "avg",
            "count_all", "count",
            "concat_comma", "concat",
            "concat_string", "concat",
            "std_dev", "stddev_pop",
            "std_dev_sample", "stddev_samp");

    private static final List<String> FUNCTIONS = List.of(
            "count",
            "count_any",
            "count_distinct",
            "sum",
            "avg",
            "min",
            "max",
            "first",
            "last",
            "first_incl_null",
            "last_incl_null",
            "median",
            "percentile",
            "percentile_nearest_rank",
            "stddev_pop",
            "stddev_samp",
            "concat",
            "cum_sum",
            "cum_avg");

    private final String name;
    private final String function;
    private final Field input;
    private final @Nullable String argument;
    private final boolean mayBeNull;

    /** @param hasKeys whether every group has a row */
    static Aggregate read(String name, String text, Schema schema, boolean hasKeys) {
        return new AggregateReader(name, text, schema, hasKeys).aggregate();
    }

    private AggregateReader(String name, String text, Schema schema, boolean hasKeys) {
        this.name = name;
        Matcher call = CALL.matcher(text);
        if (!call.matches()) {
            throw wrong(name, "write a function and a field, such as max(age).");
        }
        String written = call.group(1).toLowerCase(Locale.ROOT);
        String plain = SYNONYMS.getOrDefault(written, written);
        if (!FUNCTIONS.contains(plain)) {
            throw wrong(name, "there is no function \"" + written + "\"." + Names.offer(written, FUNCTIONS));
        } else if (call.group(2) != null && !plain.equals("count")) {
            throw wrong(name, "only count takes `distinct`.");
        }
        String field = call.group(3);
        boolean ofRows = call.group(2) == null
                && (field.equals("*") || field.isEmpty())
                && (plain.equals("count") || plain.equals("count_any"));
        function = ofRows ? "count_any" : call.group(2) != null ? "count_distinct" : plain;
        input = ofRows ? Field.of("", Type.ANY) : Names.require(schema, unquoted(field, '"'), Names.MAIN, OPTION);
        argument = call.group(4) == null ? null : call.group(4).strip();
        mayBeNull = input.nullable() || !hasKeys;
        if (argument != null && !function.startsWith("percentile") && !function.equals("concat")) {
            throw wrong(name, written + " takes one field and nothing else.");
        }
    }

    private static String unquoted(String text, char quote) {
        boolean quoted = text.length() >= 2 && text.charAt(0) == quote && text.charAt(text.length() - 1) == quote;
        return quoted ? text.substring(1, text.length() - 1).replace("" + quote + quote, "" + quote) : text;
    }

    private static StageException wrong(String name, String complaint) {
        return new StageException("bad-aggregate", "in \"" + name + "\", " + complaint).atOption(OPTION);
    }

    private Aggregate aggregate() {
        return switch (function) {
            case "count" -> count(Type.ANY, room -> new Count(false));
            case "count_any" -> count(Type.ANY, room -> new Count(true));
            case "count_distinct" -> count(input.type(), room -> new DistinctCount(room, input.type()));
            case "sum", "cum_sum" -> sum(false);
            case "avg", "cum_avg" -> sum(true);
            case "min" -> choice(Choice.Rule.MIN, false);
            case "max" -> choice(Choice.Rule.MAX, false);
            case "first", "first_incl_null" -> choice(Choice.Rule.FIRST, !function.equals("first"));
            case "last", "last_incl_null" -> choice(Choice.Rule.LAST, !function.equals("last"));
            case "median" -> percentile(BigDecimal.valueOf(50), true);
            case "percentile", "percentile_nearest_rank" -> percentile(percent(), function.equals("percentile"));
            case "stddev_pop" -> of(number(), Type.DOUBLE, mayBeNull, room -> new Moments(Moments.Result.DEVIATION));
            case "stddev_samp" -> of(number(), Type.DOUBLE, true, room -> new Moments(Moments.Result.SAMPLE_DEVIATION));
            default -> {
                String separator = argument == null ? ", " : unquoted(argument, argument.startsWith("\"") ? '"' : '\'');
                yield of(Type.TEXT, Type.TEXT, mayBeNull, room -> new Concatenation(room, name, separator));
            }
        };
    }

    private Aggregate of(Type readAs, Type type, boolean nullable, Function<Room, Accumulator> start) {
        return new Aggregate(input.name(), readAs, new Field(name, type, nullable), function.startsWith("cum_"), start);
    }

    private Aggregate count(Type readAs, Function<Room, Accumulator> start) {
        return of(readAs, Type.BIGINT, false, start);
    }

    private Aggregate choice(Choice.Rule rule, boolean takesNulls) {
        return of(input.type(), input.type(), mayBeNull, room -> new Choice(rule, takesNulls, input.type()));
    }

    private Aggregate sum(boolean average) {
        Type type = number();
        if (KeyPart.isFloating(type)) {
            return of(
                    type, type, mayBeNull, room -> new Moments(average ? Moments.Result.AVERAGE : Moments.Result.SUM));
        }
        boolean narrow = !average && type.kind() == Type.Kind.INTEGER && type.precision() < Long.SIZE;
        return of(type, narrow ? Type.BIGINT : Type.DECIMAL, numberMayBeNull(), room -> new ExactSum(average));
    }

    private Aggregate percentile(BigDecimal percent, boolean interpolates) {
        boolean typed = !Family.TEXT.covers(Family.of(input.type()));
        Type type = !interpolates && typed ? input.type() : KeyPart.isFloating(number()) ? Type.DOUBLE : Type.DECIMAL;
        return of(type, type, numberMayBeNull(), room -> new Percentile(room, type, percent, interpolates));
    }

    /** Empty text is NULL as a number. */
    private boolean numberMayBeNull() {
        return mayBeNull || Family.TEXT.covers(Family.of(input.type()));
    }

    private BigDecimal percent() {
        if (argument == null || !argument.matches("\\d{1,3}(\\.\\d{1,20})?") || Double.parseDouble(argument) > 100) {
            throw wrong(
                    name, function + " takes a field and a number from 0 to 100, such as " + function + "(age, 90).");
        }
        return new BigDecimal(argument);
    }

    /** The type as which the field is read as a number. */
    private Type number() {
        Set<Family> families = Family.of(input.type());
        if (families.contains(Family.NUMBER)) {
            return KeyPart.isFloating(input.type()) ? Type.DOUBLE : input.type();
        } else if (!Family.TEXT.covers(families)) {
            throw wrong(name, function + " needs numbers, and field \"" + input.name() + "\" is " + input.type() + ".");
        }
        return Type.DECIMAL;
    }
}
