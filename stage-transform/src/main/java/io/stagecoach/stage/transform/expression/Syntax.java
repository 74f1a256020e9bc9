package io.stagecoach.stage.transform.expression;

import io.stagecoach.api.Template;
import io.stagecoach.stage.transform.text.TextFunctions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.Token;
import net.sf.jsqlparser.parser.TokenMgrException;
import org.apache.commons.lang3.StringUtils;

/**
 * An expression's tree. The parser never sees a string, a quoted name or a substituted value: each is taken out first
 * and leaves its number in quotes, so nothing in one can be read as syntax.
 */
final class Syntax {
    static final int MAX_LENGTH = 100_000;
    static final int MAX_NESTING = 50;

    private static final int PARSER_SECONDS = 10;
    private static final long PARSER_STACK_BYTES = 16 << 20;
    private static final java.util.regex.Pattern NUMBERED = java.util.regex.Pattern.compile("(['\"])(\\d+)\\1");

    /** @param bare whether it is a substituted value that stood outside quotes */
    record Quoted(String text, boolean bare) {}

    private final List<Quoted> quoted = new ArrayList<>();
    private final StringBuilder skeleton = new StringBuilder();
    private final StringBuilder content = new StringBuilder();

    /** What ends the string, name or comment that is being read; empty outside those. */
    private String closer = "";

    private int nesting;
    private final Expression tree;

    /** @throws IllegalArgumentException if it is no expression */
    Syntax(Template template) {
        if (template.texts().stream().mapToLong(String::length).sum() > MAX_LENGTH) {
            throw new IllegalArgumentException("an expression has at most " + MAX_LENGTH + " characters");
        }
        scan(template.texts().get(0));
        for (int index = 0; index < template.values().size(); index++) {
            if (closer.isEmpty()) {
                skeleton.append(' ');
                takeOut(new Quoted(template.values().get(index), true), '\'');
            } else {
                content.append(template.values().get(index));
            }
            scan(template.texts().get(index + 1));
        }
        if (!closer.isEmpty() && !closer.equals("\n")) {
            throw new IllegalArgumentException("a closing " + closer + " is missing");
        }
        if (skeleton.toString().isBlank()) {
            throw new IllegalArgumentException("the expression is empty");
        }
        tree = parseInTime();
    }

    Expression tree() {
        return tree;
    }

    /** What a number in the tree stands for, given with or without its quotes. */
    Quoted quoted(String number) {
        String digits = StringUtils.strip(number, "'\"");
        if (!StringUtils.isNumeric(digits) || digits.length() > 6 || Integer.parseInt(digits) >= quoted.size()) {
            throw new IllegalArgumentException(number + " is not supported; write text in single quotes");
        }
        return quoted.get(Integer.parseInt(digits));
    }

    /** A part of the tree, about as it was written. */
    String show(Object part) {
        String text = NUMBERED.matcher(part.toString())
                .replaceAll(found -> java.util.regex.Matcher.quoteReplacement(
                        found.group(1) + quoted(found.group(2)).text() + found.group(1)));
        return TextFunctions.length(text) > 200 ? TextFunctions.slice(text, 0, 200) + "..." : text;
    }

    private void scan(String text) {
        int at = 0;
        while (at < text.length()) {
            at += closer.isEmpty() ? scanCode(text, at) : scanQuoted(text, at);
        }
    }

    private int scanCode(String text, int at) {
        char next = text.charAt(at);
        content.setLength(0);
        if (next == '\'' || next == '"' || next == '`') {
            closer = String.valueOf(next);
        } else if (text.startsWith("--", at) || text.startsWith("/*", at)) {
            closer = next == '-' ? "\n" : "*/";
            skeleton.append(' ');
            return 2;
        } else if (text.startsWith("//", at)) {
            throw new IllegalArgumentException("there is no operator //; div(a, b) divides to a whole number");
        } else if (text.startsWith("==", at) || text.startsWith("&&", at)) {
            throw new IllegalArgumentException("expressions are SQL: write = for ==, and AND for &&");
        } else {
            nesting += next == '(' ? 1 : next == ')' ? -1 : 0;
            if (nesting > MAX_NESTING) {
                throw new IllegalArgumentException("parentheses are nested more than " + MAX_NESTING + " deep");
            }
            skeleton.append(Character.isWhitespace(next) ? ' ' : next);
        }
        return 1;
    }

    private int scanQuoted(String text, int at) {
        boolean comment = closer.equals("\n") || closer.equals("*/");
        if (!text.startsWith(closer, at)) {
            content.append(text.charAt(at));
            return 1;
        } else if (!comment && text.startsWith(closer, at + 1)) {
            content.append(closer);
            return 2;
        } else if (!comment) {
            takeOut(new Quoted(content.toString(), false), closer.equals("'") ? '\'' : '"');
        }
        int length = closer.length();
        closer = "";
        return length;
    }

    private void takeOut(Quoted taken, char quote) {
        skeleton.append(quote).append(quoted.size()).append(quote).append(' ');
        quoted.add(taken);
    }

    /** The parser looks ahead without bound and recurses, so it gets a thread with a known stack, and a deadline. */
    private Expression parseInTime() {
        CCJSqlParser parser = CCJSqlParserUtil.newParser(skeleton.toString());
        FutureTask<Expression> parsing = new FutureTask<>(() -> parse(parser));
        Thread thread = new Thread(null, parsing, "expression-parser", PARSER_STACK_BYTES);
        thread.setDaemon(true);
        thread.start();
        try {
            return parsing.get(PARSER_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException | TimeoutException e) {
            throw e.getCause() instanceof IllegalArgumentException refusal
                    ? refusal
                    : new IllegalArgumentException("the expression is too intricate to read; split it into fields", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("stopped while reading an expression", e);
        } finally {
            parser.interrupted = true;
        }
    }

    private Expression parse(CCJSqlParser parser) {
        try {
            Expression parsed = parser.Expression();
            if (parser.getToken(1).kind != CCJSqlParserConstants.EOF) {
                throw unexpected(parser.getToken(1));
            }
            return parsed;
        } catch (ParseException e) {
            throw unexpected(parser.getToken(1));
        } catch (TokenMgrException e) {
            throw new IllegalArgumentException(
                    "syntax error: a character can't be read. Put a field's name in double quotes if it holds more than"
                            + " letters, digits and _, and use ASCII punctuation.",
                    e);
        }
    }

    private IllegalArgumentException unexpected(Token token) {
        if (token.kind == CCJSqlParserConstants.EOF) {
            return new IllegalArgumentException("syntax error: the expression ends too early");
        }
        return new IllegalArgumentException("syntax error at: "
                + show(StringUtils.normalizeSpace(skeleton.substring(token.beginColumn - 1)))
                + "\n  A field whose name has spaces, or is a word of SQL, goes in double quotes.");
    }
}
