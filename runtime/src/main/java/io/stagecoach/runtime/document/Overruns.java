package io.stagecoach.runtime.document;

import java.util.List;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.events.ScalarEvent;

/** Refuses valid YAML in which a slip has made a value end too early, or take in a password's line. */
final class Overruns {
    private static final Pattern PASSWORD_SLIP =
            Pattern.compile("(?i) {0,200}+(?:(?:- )?password(?: *+=|:\\S)|password ++[^\\s:#]\\S*+ *+$)");
    private static final Pattern PASSWORD_OPTION = Pattern.compile("(?i) *+password: ");
    private static final Pattern CUT_STRING = Pattern.compile("(?<![\\p{L}\\d])'[^']*+$");

    private Overruns() {}

    /** Whether the text, without quotes at the start of a line, would be refused. */
    static boolean looksLikePassword(String line) {
        return PASSWORD_SLIP.matcher(line).lookingAt();
    }

    static void refuse(ScalarEvent event, List<String> lines) {
        int first = event.getStartMark().getLine();
        int last = event.getEndMark().getLine();
        if (last >= lines.size() || event.isLiteral() || event.isFolded()) {
            return;
        }
        Position position = YamlReader.positionOf(event.getStartMark());
        for (int index = first; index <= last; index++) {
            String line = lines.get(index);
            if (event.isPlain() && looksLikePassword(line)) {
                throw new DocumentException(
                        "write a password as `password: value`, in line with the other options; put other text in quotes",
                        new Position(
                                index + 1, line.length() - line.stripLeading().length() + 1));
            } else if (index > first && PASSWORD_OPTION.matcher(line).lookingAt()) {
                throw new DocumentException(YamlSlips.OPEN_QUOTE, position);
            }
        }
        if (event.isPlain()
                && hasOddQuotes(event.getValue())
                && CUT_STRING.matcher(event.getValue()).find()) {
            String line = lines.get(last);
            String rest =
                    line.substring(Math.min(line.length(), event.getEndMark().getColumn()));
            if (rest.stripLeading().startsWith("#") && hasOddQuotes(rest)) {
                throw new DocumentException(
                        "a space and # start a comment, which cuts this value short; put all of it in double quotes",
                        position);
            }
        }
    }

    private static boolean hasOddQuotes(String text) {
        return text.indexOf('\'') >= 0
                && text.chars().filter(unit -> unit == '\'').count() % 2 == 1;
    }
}
