package io.stagecoach.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stops CSV that writes decimals with a comma from passing on {@code 1.234}, which means over a thousand there and
 * would be converted to about one.
 */
final class DecimalEvidence {
    private static final int LONGEST = 32;
    private static final int LONGEST_GROUP = 16;
    private static final boolean[] DRESSING = dressing();

    private final Input input;
    private final List<String> names;
    private final boolean commaDelimited;
    private final boolean[] watched;
    /** For each column, the value that shows its points to mark thousands. */
    private final @Nullable String[] proofs;

    private final boolean[] hasPoint;
    private final @Nullable String[] doubtful;
    private final long[] doubtfulLines;
    private final boolean declaredComma;
    private @Nullable String reason;

    DecimalEvidence(Input input, List<String> names, String delimiter, FieldTypes types) {
        this.input = input;
        this.names = names;
        commaDelimited = delimiter.equals(",");
        watched = new boolean[names.size()];
        proofs = new String[names.size()];
        hasPoint = new boolean[names.size()];
        doubtful = new String[names.size()];
        doubtfulLines = new long[names.size()];
        for (int column = 0; column < watched.length; column++) {
            watched[column] = !types.settlesPoints(names.get(column));
        }
        declaredComma = types.hasDecimalComma();
        if (declaredComma) {
            reason = "`decimalSeparator` is a comma";
        } else if (delimiter.equals(";")) {
            reason = "the file has semicolons, as those with decimal commas do";
        }
    }

    /** Looks at one value. */
    void see(int column, byte[] bytes, int from, int to, boolean quoted, long line) {
        boolean mayHoldComma = quoted || !commaDelimited;
        if (to - from <= LONGEST
                && (mayHoldComma || (!hasPoint[column] && (reason != null || mayHoldGroup(bytes, from, to))))) {
            classify(column, bytes, from, to, line);
        }
    }

    /** A quick test that most values fail. */
    private static boolean mayHoldGroup(byte[] bytes, int from, int to) {
        return to - from > 4 && (bytes[to - 4] == '.' || (to - from <= LONGEST_GROUP && isDressing(bytes[to - 1])));
    }

    private static boolean[] dressing() {
        boolean[] table = new boolean[256];
        for (int unit = 0; unit < table.length; unit++) {
            table[unit] = unit > 'z' || !Character.isLetterOrDigit(unit);
        }
        return table;
    }

    /** Whether a byte may stand beside a number's digits: a sign, a bracket, a space, part of a currency symbol. */
    private static boolean isDressing(byte unit) {
        return DRESSING[unit & 0xFF];
    }

    private void classify(int column, byte[] bytes, int from, int to, long line) {
        int first = from;
        int end = to;
        while (first < end && isDressing(bytes[first])) {
            first++;
        }
        while (end > first && isDressing(bytes[end - 1])) {
            end--;
        }
        int mark = -1;
        int points = 0;
        int commas = 0;
        for (int at = first; at < end; at++) {
            if (bytes[at] == '.') {
                points++;
                mark = at;
            } else if (bytes[at] == ',') {
                commas++;
                mark = at;
            } else if (!CsvMarks.isDigit(bytes[at]) && bytes[at] != ' ' && bytes[at] != '\'' && bytes[at] >= 0) {
                return;
            }
        }
        if (mark <= first || mark == end - 1) {
            return;
        }
        boolean mayGroup = points + commas == 1 && end - mark == 4 && mark - first <= 3 && bytes[first] != '0';
        if (bytes[mark] == ',') {
            if (commas == 1 && !mayGroup && proofs[column] == null) {
                proofs[column] = proof(bytes, from, to, line);
                reason = proofs[column];
            }
        } else if (points > 1 && end - mark == 4 && mark - first > 4 && bytes[mark - 4] == '.') {
            // This may as well be an address or a version, so it says nothing of other columns.
            proofs[column] = proofs[column] == null ? proof(bytes, from, to, line) : proofs[column];
        } else if (!mayGroup) {
            hasPoint[column] |= points == 1 && !declaredComma;
        } else if (watched[column] && doubtful[column] == null) {
            doubtful[column] = new String(bytes, from, to - from, UTF_8);
            doubtfulLines[column] = line;
        }
    }

    private static String proof(byte[] bytes, int from, int to, long line) {
        return "line " + line + " has " + new String(bytes, from, to - from, UTF_8);
    }

    /** Throws if a value seen so far is in doubt. A column with decimal points of its own, and no commas, is not. */
    void check() {
        for (int column = 0; column < doubtful.length; column++) {
            String cause = proofs[column] != null || hasPoint[column] ? proofs[column] : reason;
            if (doubtful[column] != null && cause != null) {
                String name = names.get(column);
                throw input.failure(
                                "ambiguous-number",
                                doubtfulLines[column],
                                "the point in " + doubtful[column] + " (field \"" + name
                                        + "\") may mark thousands, since " + cause
                                        + ". If it does, set `decimalSeparator: \",\"` and `types: {" + name
                                        + ": decimal}`. If not, set `decimalSeparator: \".\"`, or give the field the"
                                        + " type text.")
                        .atOption("decimalSeparator");
            }
        }
    }
}
