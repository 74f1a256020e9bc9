package io.stagecoach.stage.script;

import io.stagecoach.api.Context;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Template;
import java.math.BigDecimal;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The text of one script. Each value that the pipeline substitutes is left out of it: a placeholder, which is a valid
 * name in every language, stands there until the text has been parsed. So no value can change the script's structure.
 *
 * @param option the option that holds the script, which is also its file name in stack traces
 */
public record ScriptText(String option, Template template) {
    public static final String SCRIPT = "script";
    public static final String INIT = "init";
    public static final String DESTROY = "destroy";

    /** The code of a failure in a running script, and of a row that is rejected for it. */
    public static final String ERROR = "script-error";

    private static final int MAX_LENGTH = 1 << 20;
    private static final Pattern PLACEHOLDER = Pattern.compile("__(?:script|init|destroy)(\\d{1,6})__");
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d{0,99})(\\.\\d{1,99})?");

    /** The text with its placeholders. */
    public String source() {
        StringBuilder source = new StringBuilder(template.texts().get(0));
        for (int index = 0; index < template.values().size(); index++) {
            source.append("__")
                    .append(option)
                    .append(index)
                    .append("__")
                    .append(template.texts().get(index + 1));
        }
        if (source.length() > MAX_LENGTH) {
            throw refusal(1, 1, "it is longer than " + MAX_LENGTH + " characters");
        }
        return source.toString();
    }

    public static boolean holdsPlaceholder(String text) {
        return PLACEHOLDER.matcher(text).find();
    }

    /** The text of a string literal, with the values in their places. */
    public String fill(String literal) {
        return fill(literal, UnaryOperator.identity());
    }

    /** @param escape spells a value for a literal that is not decoded yet */
    public String fill(String literal, UnaryOperator<String> escape) {
        return PLACEHOLDER.matcher(literal).replaceAll(found -> Matcher.quoteReplacement(escape.apply(valueOf(found))));
    }

    /**
     * What a placeholder outside quotes stands for: a {@code Long}, {@code BigDecimal} or {@code Boolean} if it is
     * plainly one, else text. Null if the name is no placeholder.
     */
    public @Nullable Object valueNamed(String name) {
        Matcher found = PLACEHOLDER.matcher(name);
        if (!found.matches()) {
            return null;
        }
        String value = valueOf(found);
        if (NUMBER.matcher(value).matches()) {
            BigDecimal number = new BigDecimal(value);
            return number.scale() == 0 && number.unscaledValue().bitLength() < Long.SIZE
                    ? (Object) number.longValue()
                    : number;
        }
        return value.equals("true") || value.equals("false") ? (Object) Boolean.valueOf(value) : value;
    }

    private String valueOf(MatchResult found) {
        int index = Integer.parseInt(found.group(1));
        return index < template.values().size() ? template.values().get(index) : found.group();
    }

    /** Refuses a placeholder that is neither a value nor inside a string. */
    public StageException misplacedValue(int line, int column) {
        return refusal(line, column, "a substituted value can stand only where a value can, or inside a string");
    }

    /** A fault that is found when the script is compiled. */
    public StageException refusal(int line, int column, String reason) {
        int known = Math.max(line, 1);
        return new StageException("bad-script", place(option, known) + reason).atOption(option, known, column);
    }

    public StageException tooDeep() {
        return refusal(1, 1, "it is nested too deeply");
    }

    /** Refuses a body over the SDK's row that would drop every row. */
    public StageException unusedOutput() {
        return refusal(1, 1, "it never uses `out`, so no row would leave the stage. Pass a row on with out.add(row).");
    }

    /** Refuses to drop the rest of the input in a run that would record it as done. */
    public static void requireMayEndEarly(Context context, String how) {
        if (context.commitsAsItGoes()) {
            throw new StageException(
                    ERROR,
                    how + ". This run commits as it goes, so it stops here: otherwise the rows"
                            + " after this one would count as done.");
        }
    }

    /** The innermost line of a script in a stack trace, as the start of a message; empty if there is none. */
    public static String placeOf(Throwable thrown) {
        return placeOf(thrown.getStackTrace());
    }

    static String placeOf(StackTraceElement[] frames) {
        for (StackTraceElement frame : frames) {
            String file = frame.getFileName();
            if (frame.getLineNumber() > 0 && (SCRIPT.equals(file) || INIT.equals(file) || DESTROY.equals(file))) {
                return place(file, frame.getLineNumber());
            }
        }
        return "";
    }

    private static String place(String option, int line) {
        return "line " + line + " of `" + option + "`: ";
    }
}
