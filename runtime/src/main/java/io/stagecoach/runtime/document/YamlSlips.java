package io.stagecoach.runtime.document;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/**
 * Traces the parser's complaint back to the typing slip behind it. The parser's own words are never passed on, since they
 * may quote a password.
 */
final class YamlSlips {
    static final String OPEN_QUOTE = "the quote that opens this value is not closed on its line; close it";

    private static final Pattern OPENS_QUOTE =
            Pattern.compile("[ -]*+[\\w.-]++: ++(?=\"(?:[^\"\\\\]++|\\\\.)*+$|'(?:[^']++|'')*+$)");
    private static final Pattern OPTION = Pattern.compile("[ -]*+[\\w.-]++:(?: |$)");
    private static final Pattern TIGHT_DASH = Pattern.compile(" *+-[\\p{L}{]");
    private static final Pattern ENCLOSED_VALUE = Pattern.compile("(?:: |^ *+- ) *+[\"'\\[{]");

    private final List<String> lines;
    private final String problem;
    private final String context;

    /** Where the parser gave up. */
    private final Mark end;

    /** Where the thing that it was reading began. */
    private final Mark start;

    YamlSlips(MarkedYAMLException failure, String text) {
        this.lines = text.lines().toList();
        this.problem = String.valueOf(failure.getProblem());
        this.context = String.valueOf(failure.getContext());
        this.end = failure.getProblemMark();
        this.start = Objects.requireNonNullElse(failure.getContextMark(), end);
    }

    DocumentException explain() {
        return openQuote().or(this::badCharacter).orElseGet(this::badStructure);
    }

    /** What is wrong with a line that should have been a name, a colon, a space and a value. */
    static String missingColon(String line) {
        Optional<String> odd = line.chars()
                .filter(YamlReader::isOddSpace)
                .mapToObj(YamlReader::oddSpace)
                .findFirst();
        if (odd.isPresent()) {
            return odd.get();
        } else if (line.contains("：")) {
            return "a colon is a wide one; write `name: value` with a plain colon and a space";
        } else if (TIGHT_DASH.matcher(line).lookingAt()) {
            return "a space is missing after the dash; write `- name: value`";
        } else if (line.matches("[ -]*+[\\w.-]++:\\S.*")) {
            return "a space is missing after the colon; write `name: value`";
        } else if (line.matches("[ -]*+[\\w.-]++\\s*+=.*")) {
            return "an option takes a colon, not =; write `name: value`";
        }
        return "this line lacks a colon; write `name: value`, or indent it further if it belongs to the line above";
    }

    /** Such a value runs on to the next quote, so the parser stumbles anywhere below. */
    private Optional<DocumentException> openQuote() {
        for (int index = 0; index < end.getLine(); index++) {
            Matcher opening = OPENS_QUOTE.matcher(line(index));
            if (opening.lookingAt() && OPTION.matcher(line(index + 1)).lookingAt()) {
                return Optional.of(new DocumentException(OPEN_QUOTE, new Position(index + 1, opening.end() + 1)));
            }
        }
        return context.endsWith("a quoted scalar") ? Optional.of(at(start, OPEN_QUOTE)) : Optional.empty();
    }

    private Optional<DocumentException> badCharacter() {
        if (problem.startsWith("found character '\\t")) {
            return Optional.of(at(end, "there is a tab here; use spaces"));
        } else if (context.endsWith("a double-quoted scalar")) {
            return Optional.of(
                    at(end, "a backslash in double quotes starts an escape; put a path or pattern in single quotes"));
        } else if (problem.endsWith("but got {")) {
            return Optional.of(at(end, "inside braces or brackets, a value with ${...} must be in quotes"));
        } else if (context.contains("a flow ")) {
            return Optional.empty();
        }
        Mark token = context.startsWith("while scanning") ? start : end;
        String before = before(token).stripTrailing();
        if (before.matches(".*[\"'\\]}]") && ENCLOSED_VALUE.matcher(before).find()) {
            return Optional.of(at(
                    token,
                    "this value starts with a quote or bracket and goes on after its end; put all of it in single"
                            + " quotes, and double any single quote inside"));
        } else if (problem.matches("found character '[@`%].*")) {
            return Optional.of(at(end, "a value that starts with @, ` or % must be in quotes"));
        } else if (context.endsWith("an alias")) {
            return Optional.of(at(end, YamlReader.NO_ANCHOR));
        }
        return context.endsWith("a block scalar")
                ? Optional.of(at(start, "a value that starts with > or | must be in quotes, or go on the lines below"))
                : Optional.empty();
    }

    private DocumentException badStructure() {
        if (context.endsWith("a simple key")) {
            return at(start, missingColon(line(start.getLine())));
        } else if (problem.startsWith("mapping values are not allowed")) {
            return strayColon();
        } else if (context.endsWith("a flow mapping") || context.endsWith("a flow sequence")) {
            return at(
                    start,
                    "this brace or bracket is not closed, or a comma is missing inside it; a value there that holds"
                            + " a colon, brace or bracket needs quotes");
        } else if (before(end).isBlank() && !line(end.getLine()).isBlank()) {
            return TIGHT_DASH.matcher(line(end.getLine())).lookingAt()
                    ? at(end, missingColon(line(end.getLine())))
                    : at(
                            end,
                            "this line does not line up with those above it; indent a stage's options alike, and"
                                    + " start each stage with \"- \"");
        }
        return at(end, "this is not valid YAML; if the value starts with a sign, put it in quotes");
    }

    /** A value has run into a colon: one of its own, or that of the next line. */
    private DocumentException strayColon() {
        if (before(end).contains(": ")) {
            return at(end, "a value that holds a colon and a space, or ends in a colon, must be in quotes as a whole");
        }
        int above = end.getLine() - 1;
        while (above > 0 && line(above).matches("\\s*+(?:#.*)?")) {
            above--;
        }
        return TIGHT_DASH.matcher(line(above)).lookingAt() || !line(above).contains(": ")
                ? atLine(above, missingColon(line(above)))
                : atLine(end.getLine(), "this line is indented further than the option above it; line the two up");
    }

    private String line(int index) {
        return index >= 0 && index < lines.size() ? lines.get(index) : "";
    }

    private String before(Mark mark) {
        int[] points = line(mark.getLine()).codePoints().limit(mark.getColumn()).toArray();
        return new String(points, 0, points.length);
    }

    private DocumentException atLine(int index, String message) {
        int margin = line(index).length() - line(index).stripLeading().length();
        return new DocumentException(message, new Position(index + 1, margin + 1));
    }

    private static DocumentException at(Mark mark, String message) {
        return new DocumentException(message, YamlReader.positionOf(mark));
    }
}
