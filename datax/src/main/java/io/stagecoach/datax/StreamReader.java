package io.stagecoach.datax;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.api.Conversion;
import io.stagecoach.api.Speller;
import io.stagecoach.api.Spelling;
import io.stagecoach.api.ValueException;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Translates streamreader. */
final class StreamReader {
    private StreamReader() {}

    /** @param apart whether each channel needs a stage of its own */
    static List<Draft> stages(Section reader, Speed speed, Times times, boolean apart) {
        long rows = reader.number("sliceRecordCount").orElse(0L);
        if (rows < 1 || rows > Long.MAX_VALUE / speed.channels()) {
            reader.refuse("sliceRecordCount", "must be a number of rows, from 1");
        }
        Speller speller = new Speller(Spelling.DEFAULT, new Conversion(Optional.of(times.zone())));
        Map<String, Object> fields = new LinkedHashMap<>();
        for (Section column : reader.sections("column")) {
            fields.put("column_" + (fields.size() + 1), field(column, speller));
        }
        if (fields.isEmpty()) {
            reader.missing("column");
        }
        Draft stage = new Draft("generator", reader)
                .with("rows", apart ? rows : rows * speed.channels())
                .with("fields", fields);
        return Collections.nCopies(apart ? speed.channels() : 1, stage);
    }

    private static Map<String, Object> field(Section column, Speller speller) {
        String type = column.choice("type", "string", "string", "long", "double", "date", "bool", "bytes");
        String pattern = Times.pattern(column, "dateFormat").orElse(Spelling.DEFAULT.timestampFormat());
        UnaryOperator<String> dates = text -> timestamp(text, pattern, speller);
        Optional<String> range =
                column.word("random").filter(any -> column.word("value").isEmpty());
        Map<String, Object> field = new LinkedHashMap<>();
        field.put(
                "type",
                switch (type) {
                    case "string" -> "text";
                    case "long" -> "bigint";
                    case "double" -> range.isPresent() ? "double" : "decimal";
                    case "date" -> "timestamp";
                    case "bool" -> "boolean";
                    default -> type;
                });
        String member = range.isPresent() ? "random" : "value";
        try {
            if (range.isPresent()) {
                random(range.get().split("\\s*,\\s*", -1), type, dates, field);
            } else if (column.text(member).isPresent()) {
                field.put(member, constant(column.text(member).get(), type, dates));
            } else {
                column.missing(member);
            }
        } catch (IllegalArgumentException | ArithmeticException e) {
            column.refuse(
                    member,
                    range.isPresent()
                            ? "is not two bounds for a " + type + ", as \"min,max\""
                            : "is no " + type + (type.equals("date") ? " of the form " + pattern : ""));
        }
        return field;
    }

    private static void random(String[] bounds, String type, UnaryOperator<String> dates, Map<String, Object> field) {
        if (bounds.length != 2) {
            throw new IllegalArgumentException();
        } else if (type.equals("date")) {
            field.put("min", constant(bounds[0], type, dates));
            field.put("max", constant(bounds[1], type, dates));
            return;
        }
        long first = Long.parseLong(bounds[0]);
        long second = Long.parseLong(bounds[1]);
        if (type.equals("bool")) {
            // The bounds are the weights of false and true.
            field.put("chance", first == second ? 0.5 : second / ((double) first + (double) second));
        } else {
            field.put("min", first);
            field.put("max", type.equals("double") ? Math.addExact(second, 1) : second);
        }
    }

    private static String constant(String value, String type, UnaryOperator<String> dates) {
        return switch (type) {
            case "long" ->
                Long.toString(
                        value.contains(".")
                                ? Long.parseLong(value.replaceFirst("\\.\\d*$", ""))
                                : Section.numberIn(value).longValueExact());
            case "double" -> Section.numberIn(value).toString();
            case "bool" -> truth(value.toLowerCase(Locale.ROOT));
            case "bytes" ->
                value.isEmpty() || value.startsWith("\\x")
                        ? "\\x" + HexFormat.of().formatHex(value.getBytes(UTF_8))
                        : value;
            case "date" -> dates.apply(value);
            default -> value;
        };
    }

    /** DataX takes every other word for false, 1 and yes too. */
    private static String truth(String word) {
        if (!word.equals("true") && !word.equals("false")) {
            throw new IllegalArgumentException();
        }
        return word;
    }

    private static String timestamp(String value, String pattern, Speller speller) {
        try {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(speller.local(speller.parse(value, List.of(pattern))));
        } catch (ValueException e) {
            throw new IllegalArgumentException(e);
        }
    }
}
