package io.stagecoach.datax;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.stagecoach.runtime.document.DocumentException;
import io.stagecoach.runtime.document.Node;
import io.stagecoach.runtime.document.Position;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Reads JSON as DataX tolerates it: with comments, single quotes, bare names, line breaks in strings, and commas that are
 * missing or to spare. Jackson has no switch for a missing comma. Errors never quote the text, which holds passwords.
 */
final class LooseJson {
    static final int MAX_DEPTH = 100;

    private static final Pattern LITERAL = Pattern.compile("true|false|[-+]?\\d+(?:\\.\\d*)?(?:[eE][-+]?\\d+)?");
    private static final String ESCAPES = "bfnrtv01234567";
    private static final String ESCAPED = "\b\f\n\r\t\013\0\1\2\3\4\5\6\7";

    private final String text;
    private final Set<Position> bare = new HashSet<>();
    private int at;
    private int line = 1;
    private int lineStart;

    LooseJson(String text) {
        this.text = text;
    }

    /** @throws DocumentException if the text is not such JSON */
    Node read() {
        skip();
        Node root = value(0);
        skip();
        if (at < text.length()) {
            throw fault("text follows the end of the job");
        }
        return root;
    }

    /** A value that was read, as strict JSON. */
    String strict(Node node) {
        if (node instanceof Node.Members object) {
            return object.members().entrySet().stream()
                    .map(member -> quote(member.getKey()) + ": "
                            + strict(member.getValue().value()))
                    .collect(Collectors.joining(", ", "{", "}"));
        } else if (node instanceof Node.Items list) {
            return list.items().stream().map(this::strict).collect(Collectors.joining(", ", "[", "]"));
        } else if (node instanceof Node.Scalar scalar) {
            return bare.contains(scalar.position()) ? scalar.text() : quote(scalar.text());
        }
        return "null";
    }

    private static String quote(String text) {
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
    }

    private Node value(int depth) {
        Position start = position();
        if (depth > MAX_DEPTH) {
            throw fault("values may be nested " + MAX_DEPTH + " deep at most");
        } else if (takes('{')) {
            return members(start, depth);
        } else if (takes('[')) {
            List<Node> items = new ArrayList<>();
            while (!closes(']')) {
                items.add(value(depth + 1));
            }
            return new Node.Items(items, start);
        } else if (isQuote()) {
            return new Node.Scalar(string(), start);
        } else if (text.startsWith("$", at)) {
            throw fault("this variable has no value. Give it one with -p \"-Dname=value\".");
        }
        String word = word();
        if (word.equals("null")) {
            return new Node.Empty(start);
        } else if (!LITERAL.matcher(word).matches()) {
            throw new DocumentException("this is not valid JSON: a value should start here", start);
        }
        bare.add(start);
        return new Node.Scalar(word, start);
    }

    private Node members(Position start, int depth) {
        Map<String, Node.Member> members = new LinkedHashMap<>();
        while (!closes('}')) {
            Position place = position();
            String name = isQuote() ? string() : word();
            skip();
            if (!takes(':')) {
                throw new DocumentException("this is not valid JSON: a name and a colon should start here", place);
            }
            skip();
            members.put(name, new Node.Member(place, value(depth + 1)));
        }
        return new Node.Members(members, start);
    }

    private boolean closes(char bracket) {
        do {
            skip();
        } while (takes(','));
        if (at == text.length()) {
            throw fault("the file ends where a " + bracket + " is missing");
        }
        return takes(bracket);
    }

    private boolean isQuote() {
        return text.startsWith("\"", at) || text.startsWith("'", at);
    }

    private String string() {
        Position start = position();
        char quote = next();
        StringBuilder value = new StringBuilder();
        while (at < text.length()) {
            char unit = next();
            if (unit == quote) {
                return value.toString();
            }
            value.append(unit == '\\' && at < text.length() ? escape() : unit);
        }
        throw new DocumentException("this string is never closed", start);
    }

    private char escape() {
        char letter = next();
        int digits = letter == 'u' ? 4 : letter == 'x' ? 2 : 0;
        if (digits == 0) {
            return ESCAPES.indexOf(letter) < 0 ? letter : ESCAPED.charAt(ESCAPES.indexOf(letter));
        }
        try {
            char unit = (char) HexFormat.fromHexDigits(text, at, at + digits);
            at += digits;
            return unit;
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw fault("this escape needs " + digits + " hexadecimal digits");
        }
    }

    private String word() {
        int start = at;
        while (at < text.length()
                && (Character.isLetterOrDigit(text.charAt(at)) || "_.+-".indexOf(text.charAt(at)) >= 0)) {
            at++;
        }
        return text.substring(start, at);
    }

    private void skip() {
        while (at < text.length()) {
            if (text.startsWith("//", at)) {
                while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
                    at++;
                }
            } else if (text.startsWith("/*", at)) {
                skipBlockComment();
            } else if (Character.isWhitespace(text.charAt(at)) || Character.isSpaceChar(text.charAt(at))) {
                next();
            } else {
                return;
            }
        }
    }

    private void skipBlockComment() {
        int found = text.indexOf("*/", at + 2);
        while (at < (found < 0 ? text.length() : found + 2)) {
            next();
        }
    }

    private boolean takes(char wanted) {
        boolean found = at < text.length() && text.charAt(at) == wanted;
        at += found ? 1 : 0;
        return found;
    }

    private char next() {
        char unit = text.charAt(at++);
        if (unit == '\n' || (unit == '\r' && !text.startsWith("\n", at))) {
            line++;
            lineStart = at;
        }
        return unit;
    }

    private Position position() {
        return new Position(line, at - lineStart + 1);
    }

    private DocumentException fault(String message) {
        return new DocumentException(message, position());
    }
}
