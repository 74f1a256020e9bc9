package io.stagecoach.jdbc.template;

import static io.stagecoach.jdbc.template.SqlText.VALUE;

import io.stagecoach.api.StageException;
import io.stagecoach.api.Template;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.SqlSyntax;
import io.stagecoach.jdbc.dialect.SqlSyntax.Feature;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Turns SQL with substituted values into statements in which they stay values. A value is bound, together with the
 * rest of the string that it is written in; where nothing can be bound, it is escaped.
 */
public final class SqlTemplate {

    private static final Pattern NUMBER = Pattern.compile("-?(?:0|[1-9]\\d{0,17})(\\.\\d+)?");
    /** What makes the string after it a typed literal, which the grammar wants spelled out. */
    private static final Pattern LITERAL_PREFIX =
            Pattern.compile("(?i)(?:\\b(?:date|time|timestamp|interval|zone|escape|separator)\\s*|\\w)\\z");

    private static final Pattern ROW_COUNT = Pattern.compile("(?i)\\b(?:limit|offset|limit\\s+\\S+\\s*,)\\s*\\z");
    private static final int LOOK_BEHIND = 64;

    /** Stands, among a statement's values, for one that the caller has yet to give. */
    public enum Blank {
        PARAMETER
    }

    private final SqlSyntax syntax;
    private final SqlText source;
    private final String text;
    private final Iterator<String> values;
    private final List<Sql> statements = new ArrayList<>();
    private final StringBuilder sql = new StringBuilder();
    private final List<Object> bound = new ArrayList<>();
    private boolean hasParameters;
    private int position;
    private int depth;
    private boolean blank = true;
    /** A string that follows another, with only space between, continues it and has its escapes. */
    private boolean afterEscapeString;

    private SqlTemplate(Template template, SqlSyntax syntax, String option) {
        this.syntax = syntax;

        this.text = String.join(String.valueOf(VALUE), template.texts());
        this.source = new SqlText(text, syntax, option);
        this.values = template.values().iterator();
        if ((String.join("", template.texts()) + String.join("", template.values())).indexOf(VALUE) >= 0) {
            throw source.refuse("holds a NUL character");
        }
    }

    /** The statements that an option holds, between semicolons. */
    public static List<Sql> statements(Template template, SqlSyntax syntax, String option) {
        return new SqlTemplate(template, syntax, option).scanAll();
    }

    /** As {@link #statements}, with a {@link Blank} for each question mark outside quotes, unless it is doubled. */
    public static List<Sql> withParameters(Template template, SqlSyntax syntax, String option) {
        SqlTemplate scanner = new SqlTemplate(template, syntax, option);
        scanner.hasParameters = true;
        return scanner.scanAll();
    }

    private List<Sql> scanAll() {
        while (position < text.length()) {
            scan();
        }
        endStatement();
        return statements;
    }

    /** The one statement or condition that an option holds. */
    public static Sql single(Template template, SqlSyntax syntax, String option) {
        List<Sql> all = statements(template, syntax, option);
        if (all.size() != 1) {
            throw new StageException(
                            "bad-sql", "`" + option + (all.isEmpty() ? "` is empty" : "` holds several statements"))
                    .atOption(option);
        }
        return all.get(0);
    }

    private void scan() {
        char next = text.charAt(position);
        int commentEnd = source.commentEnd(position);
        if (commentEnd > position) {
            String comment = take(commentEnd);
            comment.chars().filter(unit -> unit == VALUE).forEach(unit -> values.next());
            sql.append(comment.replace(VALUE, ' '));
        } else if (Character.isWhitespace(next)) {
            sql.append(take(position + 1));
        } else if (next == ';' && depth == 0) {
            position++;
            endStatement();
        } else {
            blank = false;
            token(next);
        }
    }

    private void token(char next) {
        boolean continued = afterEscapeString;
        afterEscapeString = false;
        if (next == '\'' || (next == '"' && syntax.has(Feature.DOUBLE_QUOTED_STRINGS))) {
            boolean prefixed = syntax.has(Feature.ESCAPED_VALUES)
                    && text.regionMatches(true, position - 1, "e", 0, 1)
                    && !source.inWord(position - 2);
            afterEscapeString = prefixed || continued;
            string(next, afterEscapeString || syntax.has(Feature.BACKSLASH_ESCAPES));
        } else if (next == '"' || syntax.nameQuote().equals(String.valueOf(next))) {
            escapeInto(take(source.quotedEnd(position, next, false)), next, false);
        } else if (hasParameters && text.startsWith("??", position)) {
            sql.append(take(position + 2));
        } else if (hasParameters && next == '?') {
            position++;
            bind(Blank.PARAMETER);
        } else if (next == VALUE) {
            position++;
            bare(values.next());
        } else if (next == '$') {
            sql.append(take(Math.max(source.dollarQuotedEnd(position), position + 1)));
        } else {
            depth += next == '(' ? 1 : next == ')' ? -1 : 0;
            sql.append(take(position + 1));
        }
    }

    private void bare(String value) {
        if (syntax.has(Feature.ESCAPED_VALUES)) {
            sql.append(" E'").append(escape(value, '\'', true)).append("' ");
            afterEscapeString = true;
            return;
        }
        Matcher number = NUMBER.matcher(value);
        if (number.matches() && (syntax.has(Feature.STRICT_NUMBERS) || follows(ROW_COUNT))) {
            bind(number.group(1) == null ? (Object) Long.valueOf(value) : (Object) Double.valueOf(value));
        } else {
            bind(value);
        }
    }

    private void string(char quote, boolean backslashes) {
        String literal = take(source.quotedEnd(position, quote, backslashes));
        if (literal.indexOf(VALUE) < 0 || syntax.has(Feature.ESCAPED_VALUES) || follows(LITERAL_PREFIX)) {
            escapeInto(literal, quote, backslashes);
            return;
        }
        StringBuilder value = new StringBuilder();
        for (int index = 1; index < literal.length() - 1; index++) {
            char next = literal.charAt(index);
            if (next == VALUE) {
                value.append(values.next());
            } else if (next == '\\' && backslashes) {
                value.append(unescape(literal.charAt(++index)));
            } else {
                value.append(next);
                index += next == quote ? 1 : 0;
            }
        }
        bind(value.toString());
    }

    private static String unescape(char escaped) {
        int control = "0bnrtZ".indexOf(escaped);
        if (control >= 0) {
            return String.valueOf("\0\b\n\r\t\032".charAt(control));
        }
        return escaped == '%' || escaped == '_' ? "\\" + escaped : String.valueOf(escaped);
    }

    private void bind(Object value) {
        sql.append(" ? ");
        bound.add(value);
    }

    private void escapeInto(String quoted, char quote, boolean backslashes) {
        for (int index = 0; index < quoted.length(); index++) {
            char next = quoted.charAt(index);
            sql.append(next == VALUE ? escape(values.next(), quote, backslashes) : String.valueOf(next));
        }
    }

    private static String escape(String value, char quote, boolean backslashes) {
        String mark = String.valueOf(quote);
        return (backslashes ? value.replace("\\", "\\\\") : value).replace(mark, mark + mark);
    }

    private boolean follows(Pattern ending) {
        return ending.matcher(sql.substring(Math.max(sql.length() - LOOK_BEHIND, 0)))
                .find();
    }

    private String take(int end) {
        String taken = text.substring(position, end);
        position = end;
        return taken;
    }

    private void endStatement() {
        if (!blank) {
            statements.add(new Sql(sql.toString().strip(), List.copyOf(bound)));
        }
        sql.setLength(0);
        bound.clear();
        blank = true;
        afterEscapeString = false;
    }
}
