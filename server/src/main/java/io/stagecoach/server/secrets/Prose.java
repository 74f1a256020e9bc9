package io.stagecoach.server.secrets;

import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Masks the words of comments that may hold a password: a paragraph from the line that mentions one, a comment beside a
 * secret, and a word that looks like one. The mention stays in sight, so a masked text is masked in the same places again.
 */
final class Prose {
    private static final Pattern COMMENT = Pattern.compile("(?<!\\S)#[#\\s]*+(.*\\S)?");

    /** Not a key, whose value has been masked, nor part of a URL or a reference. */
    private static final Pattern MENTION = Pattern.compile(
            "(?iu)(?:(?<![a-z\\d?&;])(?:(?:password|passwd|secret|token|apikey)(?![\"']?[ \\t]*:[ \\t]*\\S)"
                    + "|passwords|secrets|tokens|pass(?:phrase|code|wort|(?= *[:=]| is | was ))|pwd?|pin|cred(?:ential)?s?|log[io]n"
                    + "|(?:api|access|private) key|kennwort|mot de passe|contraseña|senha|пароль)(?![a-z\\d}])"
                    + "|密码|口令|パスワード)[\\s:=,.;)]*+");

    /** For a text with a syntax error, whose options are not known. */
    private static final Pattern MENTIONING_KEY = Pattern.compile("(?i)(?:password|secret|token) *[:=]|^[ -]*+pas+w");

    private static final Pattern LOOKS_LIKE_ONE =
            Pattern.compile("(?<!\\S)(?=\\S{0,99}[a-z])(?=\\S{0,99}\\d)[^\\s/:=_.{-]{8,}+(?=\\.?(?!\\S))");
    private static final Pattern WORDS = Pattern.compile("\\S(?:.*\\S)?");

    private Prose() {}

    /**
     * @param afterSecret whether the text starts on the line of a secret option
     * @param hide gives the mask for some words
     */
    static String mask(String text, boolean afterSecret, UnaryOperator<String> hide) {
        StringJoiner masked = new StringJoiner("\n");
        boolean beside = afterSecret;
        boolean mentioned = false;
        for (String line : text.split("\n", -1)) {
            Matcher comment = COMMENT.matcher(line);
            if (!comment.find() || comment.group(1) == null) {
                masked.add(line);
                mentioned = false;
            } else {
                String words = comment.group(1);
                beside |=
                        MENTIONING_KEY.matcher(line).region(0, comment.start()).find();
                Matcher mention = MENTION.matcher(words);
                if (!mentioned && mention.find()) {
                    mentioned = true;
                    words = hideAll(words.substring(0, mention.start()), hide)
                            + mention.group()
                            + hideAll(words.substring(mention.end()), hide);
                } else {
                    words = mentioned || beside ? hideAll(words, hide) : hide(LOOKS_LIKE_ONE, words, hide);
                }
                masked.add(line.substring(0, comment.start(1)) + words + line.substring(comment.end(1)));
            }
            beside = false;
        }
        return masked.toString();
    }

    /** A mask that is there already stays, since masks are put back only once. */
    private static String hideAll(String words, UnaryOperator<String> hide) {
        StringBuilder masked = new StringBuilder();
        int done = 0;
        for (Matcher mask = MaskedText.MASK.matcher(words); mask.find(); done = mask.end()) {
            masked.append(hide(WORDS, words.substring(done, mask.start()), hide))
                    .append(mask.group());
        }
        return masked.append(hide(WORDS, words.substring(done), hide)).toString();
    }

    private static String hide(Pattern what, String words, UnaryOperator<String> hide) {
        return what.matcher(words).replaceAll(found -> hide.apply(found.group()));
    }
}
