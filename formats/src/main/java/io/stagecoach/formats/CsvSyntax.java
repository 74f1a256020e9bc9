package io.stagecoach.formats;

import org.jspecify.annotations.Nullable;

/**
 * How CSV spells fields, for reading and writing alike.
 *
 * @param delimiter what separates fields; if null, a reader finds it out and a writer uses a comma
 * @param quote one ASCII character, or empty if fields are never quoted
 * @param header whether the first row names the fields
 * @param nullText what stands for NULL, unquoted, as an empty field does; or two quotes, if a quoted empty field does
 * @param plain whether to do without the {@link CsvMarks}
 */
public record CsvSyntax(@Nullable String delimiter, String quote, boolean header, String nullText, boolean plain) {
    /** The delimiters that a reader tries. */
    static final String USUAL_DELIMITERS = "\t,;|";

    public CsvSyntax {
        if ("\\t".equals(delimiter) || "tab".equals(delimiter)) {
            delimiter = "\t";
        }
        if (quote.length() > 1 || (quote.length() == 1 && (quote.charAt(0) <= ' ' || quote.charAt(0) > '~'))) {
            throw new IllegalArgumentException("`quote` is one ASCII character, or empty for none");
        }
        if (delimiter != null && (delimiter.isEmpty() || breaksField(delimiter, quote))) {
            throw new IllegalArgumentException("`delimiter` can't be empty, or hold a line break or the quote");
        }
        if (!nullText.equals(quote + quote)
                && (breaksField(nullText, quote) || nullText.contains(delimiter == null ? "," : delimiter))) {
            throw new IllegalArgumentException("`nullText` can't hold a line break, the delimiter or the quote");
        }
    }

    private static boolean breaksField(String text, String quote) {
        return text.contains("\n") || text.contains("\r") || (!quote.isEmpty() && text.contains(quote));
    }

    String delimiterOrComma() {
        return delimiter == null ? "," : delimiter;
    }

    /** The quote as a byte; if there is none, a number that equals no byte. */
    int quoteByte() {
        return quote.isEmpty() ? Integer.MAX_VALUE : quote.charAt(0);
    }
}
