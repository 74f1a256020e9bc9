package io.stagecoach.jdbc.dialect;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/**
 * How a database quotes and comments.
 *
 * @param nameQuote what identifiers are quoted with
 */
public record SqlSyntax(String nameQuote, Set<Feature> features) {
    /** A departure from standard SQL. */
    public enum Feature {
        /** A backslash escapes the next character of any string. */
        BACKSLASH_ESCAPES,
        /** Double quotes make a string, not an identifier. */
        DOUBLE_QUOTED_STRINGS,
        /** {@code #} starts a comment, and {@code --} only does before a space. */
        HASH_COMMENTS,
        NESTED_COMMENTS,
        DOLLAR_QUOTES,
        /** Statements can't bind values, which are written as {@code E'...'} strings instead. */
        ESCAPED_VALUES,
        /** Text is never equal to a number, so a bare number has to be bound as one. */
        STRICT_NUMBERS
    }

    public boolean has(Feature feature) {
        return features.contains(feature);
    }

    public String quote(String name) {
        return nameQuote + name.replace(nameQuote, nameQuote + nameQuote) + nameQuote;
    }

    public String quote(TableName table) {
        return table.schema().isEmpty() ? quote(table.name()) : quote(table.schema()) + "." + quote(table.name());
    }

    /** The names, quoted, with commas between. */
    public String quoteAll(List<String> names) {
        StringJoiner list = new StringJoiner(", ");
        for (String name : names) {
            list.add(quote(name));
        }
        return list.toString();
    }

    /** The columns' names, quoted, with commas between. */
    public String quoteColumns(List<TableColumn> columns) {
        List<String> names = new ArrayList<>();
        for (TableColumn column : columns) {
            names.add(column.name());
        }
        return quoteAll(names);
    }
}
