package io.stagecoach.formats;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The first rows of CSV that are not blank, as one delimiter divides them.
 *
 * @param width the most common number of fields above one, or 1
 * @param agreeing how many rows have that many fields; 0 if none has more than one
 */
record CsvSample(String delimiter, List<Line> lines, int width, int agreeing) {
    private static final int ROWS = 40;
    private static final int BYTES = 1 << 20;
    private static final Pattern DATE = Pattern.compile("\\d{1,4}[-/.]\\d\\d?[-/.]\\d");

    /**
     * One row.
     *
     * @param record how many records, blank or not, come before it
     * @param cells its fields, without the spaces around them
     * @param cutsQuotes whether a delimiter was found between two quotes that belong together
     * @param padded whether a space follows each delimiter that has an unquoted value after it
     * @param quoted whether every field is in quotes
     */
    record Line(int record, long number, List<String> cells, boolean cutsQuotes, boolean padded, boolean quoted) {
        int filled() {
            return cells.size() - Collections.frequency(cells, "");
        }

        /** Whether the row is like {@code As of,2024-01-01}. */
        boolean isLabelledDate() {
            return filled() == 2 && DATE.matcher(cells.get(1)).lookingAt();
        }

        /** Whether a cell has no letter, as a number or a date has none. */
        boolean hasFigure() {
            for (String cell : cells) {
                if (!cell.isEmpty() && cell.codePoints().noneMatch(Character::isLetter)) {
                    return true;
                }
            }
            return false;
        }
    }

    /** Brings the rows to be sampled into memory. */
    static void load(Input input) throws IOException {
        input.lineEnd();
        while (!input.ended
                && input.limit - input.start < BYTES
                && input.lineBreaks(input.start, input.limit) <= ROWS) {
            input.fill();
        }
    }

    /** Reads the rows that {@link #load} brought in, and consumes nothing. */
    static CsvSample of(Input input, String delimiter, CsvSyntax syntax) throws IOException {
        Input ahead = new Input(input);
        CsvTokenizer tokens = new CsvTokenizer(ahead, delimiter, syntax);
        List<Line> lines = new ArrayList<>();
        Map<Integer, Integer> widths = new HashMap<>();
        int width = 1;
        int agreeing = 0;
        for (int record = 0; record < ROWS && tokens.next(); record++) {
            boolean cutShort = !input.ended && ahead.start == ahead.limit && !lines.isEmpty();
            if (cutShort || tokens.isBlankFrom(0)) {
                continue;
            }
            lines.add(line(tokens, record, syntax.quoteByte()));
            if (tokens.count > 1 && !tokens.malformed && !tokens.tooWide) {
                int rows = widths.getOrDefault(tokens.count, 0) + 1;
                widths.put(tokens.count, rows);
                if (rows > agreeing) {
                    agreeing = rows;
                    width = tokens.count;
                }
            }
        }
        return new CsvSample(delimiter, lines, width, agreeing);
    }

    private static Line line(CsvTokenizer tokens, int record, int quote) {
        boolean cutsQuotes = tokens.malformed;
        List<String> cells = new ArrayList<>();
        boolean padded = true;
        boolean quoted = true;
        for (int index = 0; index < tokens.count; index++) {
            String cell = tokens.field(index);
            padded &= index == 0
                    || cell.isEmpty()
                    || cell.startsWith(" ")
                    || tokens.kinds[index] != CsvTokenizer.UNQUOTED;
            cutsQuotes |= record == 0
                    && tokens.count > 1
                    && tokens.kinds[index] == CsvTokenizer.UNQUOTED
                    && isOdd(cell, quote);
            quoted &= tokens.kinds[index] != CsvTokenizer.UNQUOTED;
            cells.add(cell.strip());
        }
        return new Line(record, tokens.line, cells, cutsQuotes, padded, quoted);
    }

    private static boolean isOdd(String cell, int quote) {
        return cell.indexOf(quote) >= 0
                && cell.chars().filter(unit -> unit == quote).count() % 2 == 1;
    }

    /**
     * How well the delimiter fits: by whether it leaves the first row's quotes in pairs, then by the rows that agree,
     * and then by whether it divides the first row.
     */
    int score() {
        if (agreeing == 0) {
            return 0;
        }
        Line first = lines.get(0);
        return (first.cutsQuotes() ? 0 : 4 * ROWS)
                + 2 * agreeing
                + (first.cells().size() > 1 ? 1 : 0);
    }
}
