package io.stagecoach.server.secrets;

import io.stagecoach.runtime.document.DocumentException;
import io.stagecoach.runtime.document.Node;
import io.stagecoach.runtime.document.Position;
import io.stagecoach.runtime.document.Yaml;
import io.stagecoach.runtime.log.Secrets;
import io.stagecoach.runtime.pipeline.Reference;
import io.stagecoach.runtime.state.Digest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A file's text with masks in place of the secrets that are written in it. */
public final class MaskedText {
    static final Pattern MASK = Pattern.compile("__hidden_\\d{1,9}__");
    private static final int MASK_NUMBERS = 1_000_000_000;
    private static final Pattern COLON = Pattern.compile("\\s*+:");

    final String original;
    final SecretOptions options;
    final Map<String, Hidden> hidden = new HashMap<>();

    private final String salt;
    private final Map<String, Integer> occurrences = new HashMap<>();
    private final String text;

    /** How a secret was found. */
    enum Origin {
        /** As an option's value. */
        VALUE,
        /** By its looks, where YAML gives no structure. */
        LOOKS,
        /** In a comment, which does not say what server it is for. */
        COMMENT
    }

    /**
     * What a mask stands for.
     *
     * @param spelling as the file has it
     */
    record Hidden(String value, String spelling, Origin origin) {}

    /** @param salt the same for each version of one file, and unknown to whoever sees the masks */
    public MaskedText(String original, SecretOptions options, String salt) {
        this.salt = salt;
        this.original = original;
        this.options = options;
        this.text = mask();
    }

    public String text() {
        return text;
    }

    /** The names of the parameters that a document uses as secrets. */
    public static Set<String> secretParametersOf(Node document, SecretOptions options) {
        return Value.secretParametersOf(Value.allIn(document, options));
    }

    /** Whether a URL's credential is written out. One that follows a reference for the user starts inside that. */
    static boolean isLiteral(String credential) {
        return !Reference.without(credential).isEmpty()
                && !Reference.without("${env:" + credential).equals(":")
                && !MASK.matcher(credential).matches();
    }

    private String mask() {
        Map<Position, Boolean> secret = new HashMap<>();
        try {
            Value.allIn(Yaml.read(original), options)
                    .forEach(value -> secret.merge(
                            value.scalar().position(),
                            value.secret() || SecretOptions.isMisspeltPassword(value.option()),
                            Boolean::logicalOr));
        } catch (DocumentException e) {
            return Prose.mask(maskLoosely(original, true, Origin.LOOKS), false, this::hideProse);
        }
        AtomicBoolean afterSecret = new AtomicBoolean();
        return Span.rewrite(
                original,
                (span, spelling) -> {
                    Boolean isSecret = secret.get(span.position());
                    boolean followsSecret = afterSecret.getAndSet(Boolean.TRUE.equals(isSecret));
                    if (isSecret == null) {
                        // In braces, a value without its colon, or what follows a comma in one, is a key that stands
                        // alone.
                        boolean alone = !COLON.matcher(original)
                                        .region(span.end(), original.length())
                                        .lookingAt()
                                && !spelling.matches("~|null|Null|NULL");
                        afterSecret.set((alone && followsSecret) || options.isSecret(null, span.value()));
                        return alone && followsSecret
                                ? hide(span.value(), spelling, Origin.LOOKS)
                                : maskLoosely(spelling, alone, Origin.LOOKS);
                    } else if (isSecret && !Reference.without(span.value()).isBlank()) {
                        return hide(span.value(), spelling, Origin.VALUE);
                    }
                    return Value.hasUrl(span.value()) ? maskUrls(span.value(), spelling) : spelling;
                },
                between -> between.contains("#") ? maskComments(between, afterSecret.get()) : between);
    }

    private String maskComments(String between, boolean afterSecret) {
        String keyed = Pattern.compile("#.*")
                .matcher(between)
                .replaceAll(found -> Matcher.quoteReplacement(maskLoosely(found.group(), false, Origin.COMMENT)));
        return Prose.mask(keyed, afterSecret, this::hideProse);
    }

    private String hideProse(String words) {
        return hide(words, words, Origin.COMMENT);
    }

    private String maskLoosely(String part, boolean slips, Origin origin) {
        return LooseSecrets.mask(part, options, slips, (value, spelling) -> hide(value, spelling, origin));
    }

    private String maskUrls(String value, String spelling) {
        String quote = spelling.startsWith("\"") || spelling.startsWith("'") ? spelling.substring(0, 1) : "";
        String inner = spelling.substring(quote.length(), spelling.length() - quote.length());
        UnaryOperator<String> hiding =
                credential -> isLiteral(credential) ? hide(credential, credential, Origin.VALUE) : credential;
        return credentialsOf(inner).equals(credentialsOf(value))
                ? quote + Secrets.replaceCredentials(inner, hiding) + quote
                : Span.quoted(Secrets.replaceCredentials(value, hiding));
    }

    private static List<String> credentialsOf(String text) {
        List<String> found = new ArrayList<>();
        Secrets.replaceCredentials(text, credential -> {
            found.add(credential);
            return "";
        });
        return found;
    }

    /** The number follows from the secret, so that in another version of the file a mask can't stand for another one. */
    private String hide(String value, String spelling, Origin origin) {
        String mask;
        do {
            String digest = Digest.of(salt, value, String.valueOf(occurrences.merge(value, 1, Integer::sum)));
            mask = "__hidden_" + HexFormat.fromHexDigitsToLong(digest, 0, 15) % MASK_NUMBERS + "__";
        } while (hidden.containsKey(mask));
        hidden.put(mask, new Hidden(value, spelling, origin));
        return mask;
    }
}
