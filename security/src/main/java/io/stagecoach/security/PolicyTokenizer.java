package io.stagecoach.security;

/** Splits a policy file into words, quoted texts and punctuation, and drops its comments. */
final class PolicyTokenizer {
    private static final char BYTE_ORDER_MARK = 0xFEFF;

    private final String file;
    private final String text;
    private int position;
    private int line = 1;

    /** The sorts of token. */
    enum Kind {
        WORD,
        QUOTED,
        SYMBOL,
        END
    }

    /** A token and the line it is on. */
    record Token(Kind kind, String text, int line) {
        /** Whether this is the given keyword, in any case, or symbol. */
        boolean is(String expected) {
            return kind != Kind.QUOTED && text.equalsIgnoreCase(expected);
        }

        String describe() {
            return kind == Kind.END ? "the end of the file" : "\"" + text + "\"";
        }
    }

    PolicyTokenizer(String file, String text) {
        this.file = file;
        this.text = text.replace("\r\n", "\n").replace('\r', '\n');
    }

    /** Writes a value so that it is read back as one quoted token. */
    static String quote(String value) {
        return "\"" + value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + "\"";
    }

    PolicyException mistake(int atLine, String problem) {
        return new PolicyException(file, atLine, problem);
    }

    Token next() {
        skipSpaceAndComments();
        if (position == text.length()) {
            return new Token(Kind.END, "", line);
        }
        int start = position;
        char first = text.charAt(position++);
        if (first == '"') {
            return quoted();
        }
        if ("“”„‘’'".indexOf(first) >= 0) {
            throw mistake(line, "text goes between straight double quotes, not " + first);
        }
        if (!isWordPart(first)) {
            return new Token(Kind.SYMBOL, String.valueOf(first), line);
        }
        while (position < text.length() && isWordPart(text.charAt(position))) {
            position++;
        }
        return new Token(Kind.WORD, text.substring(start, position), line);
    }

    private static boolean isWordPart(char c) {
        return Character.isLetterOrDigit(c) || c == '.' || c == '_' || c == '$';
    }

    private Token quoted() {
        StringBuilder value = new StringBuilder();
        boolean escaped = false;
        while (position < text.length() && text.charAt(position) != '\n') {
            char c = text.charAt(position++);
            if (escaped) {
                value.append(c == 'n' ? '\n' : c);
                escaped = false;
            } else if (c == '\\') {
                escaped = true;
            } else if (c == '"') {
                // A quote with a word right behind it was meant to open the next text.
                if (position < text.length() && Character.isLetter(text.charAt(position))) {
                    break;
                }
                return new Token(Kind.QUOTED, value.toString(), line);
            } else {
                value.append(c);
            }
        }
        throw mistake(line, "the closing quote is missing");
    }

    private void skipSpaceAndComments() {
        while (position < text.length()) {
            char c = text.charAt(position);
            if (Character.isWhitespace(c) || Character.isSpaceChar(c) || c == BYTE_ORDER_MARK) {
                skipTo(position + 1);
            } else if (text.startsWith("//", position)) {
                int end = text.indexOf('\n', position);
                skipTo(end < 0 ? text.length() : end);
            } else if (text.startsWith("/*", position)) {
                int end = text.indexOf("*/", position + 2);
                if (end < 0) {
                    throw mistake(line, "this comment is never closed with */");
                }
                skipTo(end + 2);
            } else {
                return;
            }
        }
    }

    private void skipTo(int end) {
        for (; position < end; position++) {
            if (text.charAt(position) == '\n') {
                line++;
            }
        }
    }
}
