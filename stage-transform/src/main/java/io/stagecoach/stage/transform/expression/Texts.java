package io.stagecoach.stage.transform.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.Matcher;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import io.stagecoach.stage.transform.text.Finder;
import io.stagecoach.stage.transform.text.LikePattern;
import io.stagecoach.stage.transform.text.TextFunctions;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The operators and functions on text, whose places count from 1. */
record Texts(Typing typing) {
    static final String NAMES = "length char_length upper lower substring substr left right lpad rpad trim ltrim rtrim"
            + " replace overlay position strpos starts_with ends_with split_part reverse repeat concat concat_ws md5"
            + " sha1 sha256 sha512 regexp_like regexp_extract regexp_replace";

    Node concatenate(Node left, Node right) {
        return new Call("||", List.of(left, right), typing)
                .of(Type.TEXT, "tt", given -> TextFunctions.join("", List.of(text(given, 0), text(given, 1))));
    }

    Node like(Node value, Node pattern, String escape, boolean ignoreCase) {
        UnaryOperator<String> fold = ignoreCase ? TextFunctions::lower : UnaryOperator.identity();
        Function<String, LikePattern> read = text -> new LikePattern(fold.apply(text), fold.apply(escape));
        Vector constant = typing.text(pattern).constant();
        LikePattern fixed = constant == null || constant.isNull(0) ? null : read.apply((String) constant.get(0));
        return new Call("like", List.of(value, pattern), typing)
                .of(
                        Type.BOOLEAN,
                        "tt",
                        given -> (fixed == null ? read.apply(text(given, 1)) : fixed)
                                .matches(fold.apply(text(given, 0))));
    }

    Node contains(Node value, Node regex, boolean ignoreCase) {
        Finder finder = finder(regex, ignoreCase);
        return Node.call(Type.BOOLEAN, List.of(typing.text(value)), given -> finder.match(text(given, 0), false));
    }

    @Nullable
    Node function(Call call) {
        return switch (call.name()) {
            case "length", "char_length" ->
                call.of(Type.BIGINT, "t", given -> (long) TextFunctions.length(text(given, 0)));
            case "upper" -> call.of(Type.TEXT, "t", given -> TextFunctions.upper(text(given, 0)));
            case "lower" -> call.of(Type.TEXT, "t", given -> TextFunctions.lower(text(given, 0)));
            case "reverse" -> call.of(Type.TEXT, "t", given -> TextFunctions.reverse(text(given, 0)));
            case "substring", "substr" -> call.of(Type.TEXT, "tiI", Texts::substring);
            case "left" -> call.of(Type.TEXT, "ti", given -> end(text(given, 0), (Long) given[1], true));
            case "right" -> call.of(Type.TEXT, "ti", given -> end(text(given, 0), (Long) given[1], false));
            case "lpad", "rpad" ->
                call.of(
                        Type.TEXT,
                        "tiT",
                        given -> TextFunctions.pad(
                                text(given, 0),
                                (Long) given[1],
                                textOrSpace(given, 2),
                                call.name().equals("lpad")));
            case "trim", "ltrim", "rtrim" ->
                call.of(
                        Type.TEXT,
                        "tT",
                        given -> TextFunctions.trim(
                                text(given, 0),
                                textOrSpace(given, 1),
                                !call.name().equals("rtrim"),
                                !call.name().equals("ltrim")));
            case "replace" ->
                call.of(
                        Type.TEXT,
                        "ttt",
                        given -> TextFunctions.replace(text(given, 0), text(given, 1), text(given, 2)));
            case "overlay" -> call.of(Type.TEXT, "ttiI", Texts::overlay);
            case "position" ->
                call.of(Type.BIGINT, "tt", given -> TextFunctions.indexOf(text(given, 1), text(given, 0)) + 1L);
            case "strpos" ->
                call.of(Type.BIGINT, "tt", given -> TextFunctions.indexOf(text(given, 0), text(given, 1)) + 1L);
            case "starts_with" ->
                call.of(Type.BOOLEAN, "tt", given -> text(given, 0).startsWith(text(given, 1)));
            case "ends_with" ->
                call.of(Type.BOOLEAN, "tt", given -> text(given, 0).endsWith(text(given, 1)));
            case "split_part" -> call.of(Type.TEXT, "tti", Texts::splitPart);
            case "repeat" -> call.of(Type.TEXT, "ti", given -> TextFunctions.repeat(text(given, 0), (Long) given[1]));
            case "concat" ->
                join(Stream.concat(Stream.of(Node.literal("")), call.takes(1, Integer.MAX_VALUE).arguments().stream()));
            case "concat_ws" -> join(call.takes(2, Integer.MAX_VALUE).arguments().stream());
            case "md5", "sha1", "sha256", "sha512" ->
                digest(call.name(), call.takes(1, 1).get(0));
            case "regexp_like" -> contains(call.takes(2, 2).get(0), call.get(1), false);
            case "regexp_extract" -> extract(call.takes(2, 3));
            case "regexp_replace" -> replace(call.takes(3, 3));
            default -> null;
        };
    }

    private static String substring(Object[] given) {
        long start = Math.subtractExact((Long) given[1], 1);
        if (given.length > 2 && (Long) given[2] < 0) {
            throw new ValueException("a substring can't have a negative length");
        }
        return TextFunctions.slice(
                text(given, 0), start, given.length > 2 ? Math.addExact(start, (Long) given[2]) : Long.MAX_VALUE);
    }

    /** A negative count is how many characters to leave out at the other end. */
    private static String end(String text, long count, boolean left) {
        int length = TextFunctions.length(text);
        long kept = count < 0 ? Math.max(0, length + count) : count;
        return left ? TextFunctions.slice(text, 0, kept) : TextFunctions.slice(text, length - kept, length);
    }

    private static String overlay(Object[] given) {
        long count = given.length > 3 ? (long) given[3] : TextFunctions.length(text(given, 1));
        return TextFunctions.overlay(text(given, 0), text(given, 1), Math.subtractExact((Long) given[2], 1), count);
    }

    private static String splitPart(Object[] given) {
        long place = (Long) given[2];
        if (place == 0) {
            throw new ValueException("parts count from 1, or back from -1");
        }
        List<String> parts = TextFunctions.split(text(given, 0), text(given, 1));
        long index = place > 0 ? place - 1 : parts.size() + place;
        return index < 0 || index >= parts.size() ? "" : parts.get((int) index);
    }

    /** Joins by the first argument those of the others that are not NULL. */
    private Node join(Stream<Node> arguments) {
        return Node.rows(Type.TEXT, arguments.map(typing::text).toList(), (values, row, out, faults) -> {
            if (Logic.addFaults(values, row, faults) || values[0].isNull(row)) {
                out.addNull();
                return;
            }
            List<String> parts = new ArrayList<>(values.length);
            for (int index = 1; index < values.length; index++) {
                if (!values[index].isNull(row)) {
                    parts.add((String) values[index].get(row));
                }
            }
            out.add(TextFunctions.join((String) values[0].get(row), parts));
        });
    }

    private Node digest(String algorithm, Node value) {
        return Node.call(
                Type.TEXT,
                List.of(value.kind() == Type.Kind.BYTES ? value : typing.text(value)),
                given -> TextFunctions.digest(
                        algorithm,
                        given[0] instanceof byte[] bytes
                                ? bytes
                                : text(given, 0).getBytes(UTF_8)));
    }

    private Node extract(Call call) {
        Finder finder = finder(call.get(1), false);
        return call.of(Type.TEXT, "ttI", given -> {
            long group = given.length > 2 ? (long) given[2] : Math.min(1, finder.groupCount());
            if (group < 0 || group > finder.groupCount()) {
                throw new ValueException("the regular expression has no group " + group);
            }
            return finder.match(text(given, 0), false) ? finder.group((int) group) : null;
        });
    }

    private Node replace(Call call) {
        Finder finder = finder(call.get(1), false);
        return call.of(Type.TEXT, "ttt", given -> {
            String text = text(given, 0);
            StringBuilder result = new StringBuilder();
            int copied = 0;
            Matcher matcher = finder.over(text);
            while (matcher.find()) {
                // After an empty match, RE2/J moves on by one unit, which may be half a character.
                if (matcher.start() == text.length() || !Character.isLowSurrogate(text.charAt(matcher.start()))) {
                    expand(text(given, 2), matcher, result.append(text, copied, matcher.start()));
                    copied = matcher.end();
                }
            }
            return result.append(text, copied, text.length()).toString();
        });
    }

    /** A backslash before a digit stands for that group, and before anything else for that character. */
    private static void expand(String replacement, Matcher match, StringBuilder result) {
        int at = 0;
        while (at < replacement.length()) {
            boolean escaped = replacement.charAt(at) == '\\' && at + 1 < replacement.length();
            at += escaped ? 2 : 1;
            char next = replacement.charAt(at - 1);
            if (!escaped || next < '0' || next > '9') {
                result.append(next);
            } else if (next - '0' <= match.groupCount()) {
                result.append(Objects.toString(match.group(next - '0'), ""));
            } else {
                throw new ValueException("the regular expression has no group " + next);
            }
            TextFunctions.requireLength(result.length());
        }
    }

    private static Finder finder(Node regex, boolean ignoreCase) {
        return new Finder(regex.constantText("a regular expression"), ignoreCase);
    }

    private static String text(Object[] given, int index) {
        return (String) given[index];
    }

    private static String textOrSpace(Object[] given, int index) {
        return index < given.length ? text(given, index) : " ";
    }
}
