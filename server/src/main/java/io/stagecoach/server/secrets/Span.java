package io.stagecoach.server.secrets;

import io.stagecoach.runtime.document.Position;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.ScalarEvent;

/**
 * The characters of a YAML text that spell one key or single value, without its anchor or tag.
 *
 * @param position that of its node
 */
record Span(int start, int end, String value, Position position) {
    private static final Pattern PROPERTIES = Pattern.compile("(?:[&!]\\S*\\s+){0,2}");

    /** Those of a valid text, in order. */
    static List<Span> allIn(String text) {
        List<Span> spans = new ArrayList<>();
        int offset = 0;
        int codePoints = 0;
        for (Event event : new org.yaml.snakeyaml.Yaml().parse(new StringReader(text))) {
            if (event instanceof ScalarEvent scalar && !scalar.getValue().isEmpty()) {
                int from = event.getStartMark().getIndex();
                int start = text.offsetByCodePoints(offset, from - codePoints);
                codePoints = event.getEndMark().getIndex();
                offset = text.offsetByCodePoints(start, codePoints - from);
                Matcher properties = PROPERTIES.matcher(text).region(start, offset);
                spans.add(new Span(
                        properties.lookingAt() ? properties.end() : start,
                        start + text.substring(start, offset).stripTrailing().length(),
                        scalar.getValue(),
                        new Position(
                                event.getStartMark().getLine() + 1,
                                event.getStartMark().getColumn() + 1)));
            }
        }
        return spans;
    }

    /** The text with each span, and what lies between them, rewritten. */
    static String rewrite(String text, BiFunction<Span, String, String> spans, UnaryOperator<String> between) {
        StringBuilder result = new StringBuilder();
        int done = 0;
        for (Span span : allIn(text)) {
            result.append(between.apply(text.substring(done, span.start)));
            String spelling = spans.apply(span, text.substring(span.start, span.end));
            // A block's first line may have a comment.
            int header = spelling.startsWith("|") || spelling.startsWith(">") ? spelling.indexOf('\n') + 1 : 0;
            result.append(between.apply(spelling.substring(0, header))).append(spelling, header, spelling.length());
            done = span.end;
        }
        return result.append(between.apply(text.substring(done))).toString();
    }

    /** A spelling that means this value anywhere in a YAML text. */
    static String quoted(String value) {
        StringBuilder text = new StringBuilder("\"");
        value.codePoints().forEach(point -> {
            if (point == '"' || point == '\\') {
                text.append('\\').appendCodePoint(point);
            } else if (Character.isISOControl(point) || point == 0x2028 || point == 0x2029) {
                text.append("\\u").append(HexFormat.of().toHexDigits((char) point));
            } else {
                text.appendCodePoint(point);
            }
        });
        return text.append('"').toString();
    }
}
