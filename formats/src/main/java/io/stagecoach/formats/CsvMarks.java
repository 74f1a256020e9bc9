package io.stagecoach.formats;

/**
 * The two marks that a writer adds and a reader takes away, so that values survive both a spreadsheet and the trip
 * back: an apostrophe before text that would run as a formula, and {@code \N} on a row that would look blank.
 */
final class CsvMarks {
    static final byte APOSTROPHE = '\'';
    static final String NULL_ROW = "\\N";

    private CsvMarks() {}

    /**
     * Whether text is written after an apostrophe. Apostrophes that it starts with are looked past, so that a reader can
     * always take the first one away from such text.
     */
    static boolean needsApostrophe(byte[] text, int from, int to) {
        int at = from;
        while (at < to && text[at] == APOSTROPHE) {
            at++;
        }
        while (at < to && text[at] >= 0 && text[at] <= ' ') {
            at++;
        }
        if (to - at < 2) {
            return false;
        }
        int first = text[at++];
        // Spreadsheets for East Asia take the full-width signs for the plain ones.
        if (first == (byte) 0xEF && text[at] == (byte) 0xBC && to - at > 2) {
            first = (text[at + 1] & 0x3F) + ' ';
            at += 2;
        }
        return first == '=' || first == '@' || ((first == '+' || first == '-') && !isNumber(text, at, to));
    }

    static boolean isNullRow(byte[] text, int from, int to) {
        return to - from == 2 && text[from] == '\\' && text[from + 1] == 'N';
    }

    private static boolean isNumber(byte[] text, int from, int to) {
        int at = from;
        boolean digits = false;
        while (at < to && (isDigit(text[at]) || text[at] == '.' || text[at] == ',')) {
            digits |= isDigit(text[at++]);
        }
        if (at + 1 < to && (text[at] == 'e' || text[at] == 'E')) {
            at += text[at + 1] == '+' || text[at + 1] == '-' ? 2 : 1;
            digits &= at < to;
            while (at < to && isDigit(text[at])) {
                at++;
            }
        }
        return digits && at == to;
    }

    static boolean isDigit(byte unit) {
        return unit >= '0' && unit <= '9';
    }
}
