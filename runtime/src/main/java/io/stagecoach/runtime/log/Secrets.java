package io.stagecoach.runtime.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The secret values of one pipeline, which it masks in any text. */
public final class Secrets {
    private static final String MASK = "****";

    /** A shorter secret is masked only where it stands alone, or it would garble ordinary words. */
    private static final int ALWAYS_MASKED_LENGTH = 6;

    private static final Pattern IN_URL = Pattern.compile(
            "(?:password|passwd|pwd|secret|token|api_?key)\\w{0,20}=(\\{[^}]*}|[^&;\\s]+)"
                    + "|://[^:/@\\s]*:([^/?\\s]+)@"
                    + "|:(?:thin|oci):[^/@\\s]+/(\\S+)@",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern SECRET_NAME = Pattern.compile(
            "(?:password|passwd|secret|token|api[-_.]?key|authorization|jaas[.]config|keystore[.]key)$",
            Pattern.CASE_INSENSITIVE);

    /** One secret may hold another, so the longer goes first. */
    private final Set<String> values = new ConcurrentSkipListSet<>(
            Comparator.comparingInt(String::length).reversed().thenComparing(Comparator.naturalOrder()));

    /** Whether an option of this name holds a secret, even if its stage declared it as plain text. */
    public static boolean isSecretName(String name) {
        return SECRET_NAME.matcher(name).find();
    }

    /** The text without the credentials of any URL in it. */
    public static String withoutCredentials(String text) {
        return IN_URL.matcher(text).replaceAll("");
    }

    /** The text with a mask in place of the credentials of any URL in it, and nothing else changed. */
    public static String maskCredentials(String text) {
        return replaceCredentials(text, credential -> MASK);
    }

    /** The text with the credentials of any URL in it replaced, and nothing else changed. */
    public static String replaceCredentials(String text, UnaryOperator<String> replacement) {
        return IN_URL.matcher(text).replaceAll(found -> {
            int group = found.group(1) != null ? 1 : found.group(2) != null ? 2 : 3;
            return Matcher.quoteReplacement(text.substring(found.start(), found.start(group))
                    + replacement.apply(found.group(group))
                    + text.substring(found.end(group), found.end()));
        });
    }

    public void add(String secret) {
        // What a stage prints reaches the log a line at a time.
        if (secret.indexOf('\n') >= 0) {
            secret.lines()
                    .map(String::strip)
                    .filter(line -> line.length() >= ALWAYS_MASKED_LENGTH)
                    .forEach(this::add);
        }
        if (!secret.isBlank()) {
            values.add(secret);
        }
    }

    /** Adds the credentials of any URL in the text. */
    public void addCredentialsOf(String text) {
        Matcher matcher = IN_URL.matcher(text);
        while (matcher.find()) {
            for (int group = 1; group <= matcher.groupCount(); group++) {
                if (matcher.group(group) != null) {
                    add(matcher.group(group));
                    addDecoded(matcher.group(group));
                }
            }
        }
    }

    private void addDecoded(String encoded) {
        try {
            add(URLDecoder.decode(encoded, UTF_8));
        } catch (IllegalArgumentException notEncoded) {
            // Then it can only appear as it was written.
        }
    }

    public List<String> values() {
        return List.copyOf(values);
    }

    public String mask(String text) {
        String masked = text;
        for (String secret : values) {
            masked = secret.length() >= ALWAYS_MASKED_LENGTH
                    ? masked.replace(secret, MASK)
                    : masked.replaceAll("(?<![\\p{L}\\d])" + Pattern.quote(secret) + "(?![\\p{L}\\d])", MASK);
        }
        return masked;
    }
}
