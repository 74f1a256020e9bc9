package io.stagecoach.server.secrets;

import io.stagecoach.runtime.document.DocumentException;
import io.stagecoach.runtime.document.Node;
import io.stagecoach.runtime.document.Yaml;
import io.stagecoach.runtime.log.Secrets;
import io.stagecoach.runtime.pipeline.Reference;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds secrets by their looks in what YAML gives no structure: comments, and a file with a syntax error. */
final class LooseSecrets {
    private static final Pattern KEY =
            Pattern.compile("(?<![\\w.-])(&?[\\w.-]{1,100})([\"'”’]?\\h*+(?:[:：=;][=>]?\\h*+)?)");
    private static final Pattern AFTER_ANCHOR = Pattern.compile("[\"']?[ \\t]*:[ \\t]*|[ \\t]+");
    private static final Pattern BEFORE_KEY = Pattern.compile("(?:[\\h?-]*+|[^#]*[{,]\\h*+)[\"'“‘]?");
    private static final Pattern GLUED = Pattern.compile("(?i)password(?=[^_])");
    private static final Pattern QUOTED =
            Pattern.compile("(?m)(?:\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|'(?:[^'\\n]++|'')*+')(?=\\h*+(?:[,}\\]]|$)|\\h++#)");
    private static final Pattern IN_BRACES =
            Pattern.compile("(?:\\$\\{[^}\\n]*+}|[^,}\\n])++(?:,[^,:}\\]\\n]++(?=[,}]))*+");
    private static final Pattern PLAIN = Pattern.compile("(?:[^ \\n]++| (?!#))*+");

    /** What starts a line that is an option, an item or a comment, and so no part of the value above it. */
    private static final String OWN_LINE = "[\\w.-]++:\\s|-\\s|#";

    private static final Pattern TO_NEXT_LINE = Pattern.compile("\\r?\\n\\s*+(?!" + OWN_LINE + ")(?=\\S)");

    private LooseSecrets() {}

    /**
     * @param slips whether a secret's name counts even if its colon was mistyped or left out
     * @param hide takes a secret's value and its spelling, and gives the mask
     */
    static String mask(String text, SecretOptions options, boolean slips, BiFunction<String, String, String> hide) {
        StringBuilder masked = new StringBuilder();
        int done = 0;
        Matcher key = KEY.matcher(text);
        for (int from = 0; key.find(from); from = Math.max(key.end(), done)) {
            // An anchor's value may be a password elsewhere.
            boolean anchor = key.group(1).startsWith("&")
                    && AFTER_ANCHOR.matcher(key.group(2)).matches()
                    && !text.startsWith("{", key.end());
            int start = anchor ? key.end() : secretAfter(key, text, options, slips);
            if (start >= 0) {
                String spelling = spellingAt(text, key.start(), start, anchor);
                Matcher below = TO_NEXT_LINE.matcher(text).region(start, text.length());
                if (slips && spelling.isEmpty() && below.lookingAt()) {
                    start = below.end();
                    spelling = spellingAt(text, start, start, false);
                }
                String value = valueOf(spelling);
                if (!Reference.without(value).isBlank()) {
                    masked.append(text, done, start)
                            .append(spelling.startsWith("\n") ? " " : "")
                            .append(hide.apply(value, spelling));
                    done = start + spelling.length();
                }
            }
        }
        String rest = masked.append(text, done, text.length()).toString();
        return Stream.of(rest.split("\n", -1)).map(line -> maskUrls(line, hide)).collect(Collectors.joining("\n"));
    }

    /** Where the secret that a word names begins; -1 if it names none. */
    private static int secretAfter(Matcher key, String text, SecretOptions options, boolean slips) {
        boolean named = options.isSecret(null, key.group(1)) || SecretOptions.isMisspeltPassword(key.group(1));
        if (key.group(2).contains(":")) {
            return named ? key.end() : -1;
        }
        Matcher glued = GLUED.matcher(key.group(1));
        int start = named ? key.end() : glued.lookingAt() ? key.start() + glued.end() : -1;
        if (!slips || start < 0 || text.startsWith("]", start)) {
            return -1;
        }
        String before = text.substring(text.lastIndexOf('\n', key.start()) + 1, key.start());
        if (!BEFORE_KEY.matcher(before).matches()) {
            return -1;
        } else if (before.lastIndexOf('{') > before.lastIndexOf('[')) {
            return text.startsWith(",", start) ? start + 1 : start;
        }
        // Among other names, it is a column.
        return text.startsWith(",", start) || before.contains(",") ? -1 : start;
    }

    private static String maskUrls(String line, BiFunction<String, String, String> hide) {
        if (!Value.hasUrl(line)) {
            return line;
        }
        return Secrets.replaceCredentials(line, found -> {
            String credential = found.replaceFirst("['\"][,}\\]]*$|,$", "");
            return MaskedText.isLiteral(credential)
                    ? hide.apply(credential, credential) + found.substring(credential.length())
                    : found;
        });
    }

    private static String spellingAt(String text, int key, int start, boolean anchor) {
        int lineStart = text.lastIndexOf('\n', key) + 1;
        Matcher quoted = QUOTED.matcher(text).region(start, text.length());
        if (quoted.lookingAt()) {
            return quoted.group();
        }
        String before = text.substring(lineStart, key);
        Matcher plain = (before.contains("{") ? IN_BRACES : PLAIN).matcher(text).region(start, text.length());
        int end = plain.lookingAt() ? plain.end() : start;
        String first = text.substring(start, end).strip();
        if (!anchor && !before.contains("#") && (first.isEmpty() || !before.contains("{"))) {
            String more = first.matches("(?:[|>][-+\\d]*)?") ? "" : " *+(?!" + OWN_LINE + ")";
            Matcher deeper = Pattern.compile((more.isEmpty() ? "[^\\n]*+" : "") + "(?:\\n(?: {" + (key - lineStart + 1)
                            + "}" + more + "[^\\n]*+| *+(?=\\n)))*+")
                    .matcher(text)
                    .region(end, text.length());
            end = deeper.lookingAt() ? deeper.end() : end;
        }
        return text.substring(start, end).stripTrailing();
    }

    private static String valueOf(String spelling) {
        try {
            return Yaml.read("value: " + spelling + "\n") instanceof Node.Members map
                            && map.find("value") instanceof Node.Scalar scalar
                    ? scalar.text()
                    : spelling;
        } catch (DocumentException needsQuotes) {
            return spelling;
        }
    }
}
