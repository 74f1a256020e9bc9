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
            Pattern.compile("(?<![\\w.-])(&?[\\w.-]{1,100})(?:[\"']?[ \\t]*:[ \\t]*|[ \\t]+)");
    private static final Pattern QUOTED = Pattern.compile("\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|'(?:[^'\\n]++|'')*+'");
    private static final Pattern IN_BRACES = Pattern.compile("(?:\\$\\{[^}\\n]*+}|[^,}\\n])*+");
    private static final Pattern PLAIN = Pattern.compile("(?:[^ \\n]++| (?!#))*+");

    private LooseSecrets() {}

    /** @param hide takes a secret's value and its spelling, and gives the mask */
    static String mask(String text, SecretOptions options, BiFunction<String, String, String> hide) {
        if (text.indexOf(':') < 0) {
            return text;
        }
        StringBuilder masked = new StringBuilder();
        int done = 0;
        Matcher key = KEY.matcher(text);
        for (int from = 0; key.find(from); from = Math.max(key.end(), done)) {
            // An anchor's value may be a password elsewhere.
            boolean anchor = key.group(1).startsWith("&") && !text.startsWith("{", key.end());
            if (anchor || (key.group().contains(":") && options.isSecret(null, key.group(1)))) {
                String spelling = spellingAt(text, key.start(), key.end(), anchor);
                String value = valueOf(spelling);
                if (!Reference.without(value).isBlank()) {
                    masked.append(text, done, key.end())
                            .append(spelling.startsWith("\n") ? " " : "")
                            .append(hide.apply(value, spelling));
                    done = key.end() + spelling.length();
                }
            }
        }
        String rest = masked.append(text, done, text.length()).toString();
        return Stream.of(rest.split("\n", -1)).map(line -> maskUrls(line, hide)).collect(Collectors.joining("\n"));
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
        if (!anchor && !before.contains("#") && first.matches("(?:[|>][-+\\d]*)?")) {
            Matcher deeper = Pattern.compile("[^\\n]*+(?:\\n(?: {" + (key - lineStart + 1) + "}[^\\n]*+| *+(?=\\n)))*+")
                    .matcher(text)
                    .region(start, text.length());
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
