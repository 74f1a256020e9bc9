package io.stagecoach.formats;

import io.stagecoach.api.StageException;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the start of CSV says about the rest.
 *
 * @param titles how many records come before the header
 * @param data the first rows below the header
 * @param padded whether the author put a space after every delimiter
 * @param quoted whether the author put every field in quotes, the header's too
 */
record CsvLayout(String delimiter, int titles, List<CsvSample.Line> data, boolean padded, boolean quoted) {
    private static final String HINT = "sep=";

    /** Consumes the lines to skip and any {@code sep=} line, and looks at what follows. */
    static CsvLayout of(Input input, CsvOptions options) throws IOException {
        String hinted = readHint(input);
        Integer skipLines = options.skipLines();
        input.skipLines(skipLines == null ? 0 : skipLines);
        CsvSample.load(input);
        CsvSyntax syntax = options.syntax();
        String given = syntax.delimiter() == null ? hinted : syntax.delimiter();
        CsvSample sample = given == null ? bestFit(input, syntax) : CsvSample.of(input, given, syntax);
        List<CsvSample.Line> lines = sample.lines();
        int top = syntax.header() && skipLines == null ? countTitles(sample) : 0;
        boolean undivided =
                given == null && sample.agreeing() > 0 && lines.get(top).cells().size() == 1;
        if (syntax.header() && skipLines == null) {
            if (undivided && sample.agreeing() == lines.size() - 1) {
                throw titleOrHeader(input, lines.get(0).number(), ", or `delimiter` if the file has one column");
            }
            requireNoLowerHeader(input, sample, top, undivided);
        }
        if (undivided) {
            if (syntax.header() || 2 * sample.agreeing() <= lines.size()) {
                sample = CsvSample.of(input, ",", syntax);
                lines = sample.lines();
                top = 0;
            }
        }
        if (lines.isEmpty()) {
            return new CsvLayout(sample.delimiter(), 0, lines, false, false);
        }
        List<CsvSample.Line> table = lines.subList(top, lines.size());
        boolean padded = sample.width() > 1;
        boolean quoted = padded && syntax.header();
        for (CsvSample.Line line : table) {
            quoted &= line.quoted();
            padded &= line.padded();
        }
        return new CsvLayout(
                sample.delimiter(),
                top == 0 ? 0 : table.get(0).record(),
                table.subList(syntax.header() ? 1 : 0, table.size()),
                padded,
                quoted);
    }

    static StageException titleOrHeader(Input input, long line, String otherwise) {
        return input.failure(
                "unclear-header",
                line,
                "this line names fewer columns than the lines below it have. Set `skipLines: " + line
                        + "` if it is a title" + otherwise + ".");
    }

    /** Stops if the line at {@code top} may be one more title, because a line below it would make a better header. */
    private static void requireNoLowerHeader(Input input, CsvSample sample, int top, boolean undivided) {
        if (sample.agreeing() < 2) {
            return;
        }
        List<CsvSample.Line> lines = sample.lines();
        CsvSample.Line first = lines.get(top);
        boolean likeTitle = undivided
                || (first.cells().size() == sample.width()
                        && (top > 0
                                || (first.filled() == 1 && !first.cells().get(0).isEmpty())));
        boolean dated = first.isLabelledDate();
        if (!dated && first.filled() >= sample.width()) {
            return;
        }
        CsvSample.Line best = null;
        for (int index = top + 1; index < lines.size() - 1; index++) {
            CsvSample.Line line = lines.get(index);
            boolean startsTable = line.cells().size() == sample.width() && 2 * sample.agreeing() > lines.size() - index;
            boolean better = line.filled() > first.filled()
                    ? likeTitle || !line.hasFigure()
                    : line.filled() == 2 && dated && !line.hasFigure();
            if (startsTable && better && (best == null || line.filled() > best.filled())) {
                best = line;
            }
        }
        if (best != null) {
            throw input.failure(
                    "unclear-header",
                    first.number(),
                    "this line may be a title, with the header further down. Set `skipLines` to the number of lines"
                            + " above the header: `skipLines: " + (best.number() - 1) + "` if that is line "
                            + best.number() + ", or `skipLines: " + (first.number() - 1) + "` if it is this one.");
        }
    }

    /** The number of fields that every sampled row has, or 0. */
    int dataWidth() {
        int width = data.isEmpty() ? 0 : data.get(0).cells().size();
        for (CsvSample.Line line : data) {
            if (line.cells().size() != width) {
                return 0;
            }
        }
        return width;
    }

    private static @Nullable String readHint(Input input) throws IOException {
        int end = input.lineEnd();
        if (end - input.start != HINT.length() + 1) {
            return null;
        }
        String line = input.text(input.start, end);
        if (!line.regionMatches(true, 0, HINT, 0, HINT.length())) {
            return null;
        }
        input.endLine(end);
        return line.substring(HINT.length());
    }

    private static CsvSample bestFit(Input input, CsvSyntax syntax) throws IOException {
        CsvSample best = CsvSample.of(input, ",", syntax);
        CsvSample rival = null;
        for (char candidate : CsvSyntax.USUAL_DELIMITERS.toCharArray()) {
            if (candidate == ',' || !occurs(input, candidate)) {
                continue;
            }
            CsvSample sample = CsvSample.of(input, String.valueOf(candidate), syntax);
            // Values seldom hold tabs, so a tab that fits as well as anything else is the delimiter.
            boolean tied = sample.score() > 0 && sample.score() == best.score();
            if (sample.score() > best.score() || (tied && candidate == '\t')) {
                best = sample;
                rival = null;
            } else if (tied && !best.delimiter().equals("\t")) {
                rival = sample;
            }
        }
        if (rival != null && best.lines().get(0).cells().size() > 1) {
            throw input.failure(
                            "unclear-delimiter",
                            input.line,
                            "both \"" + best.delimiter() + "\" and \"" + rival.delimiter()
                                    + "\" divide the rows evenly. Say which separates fields with `delimiter`.")
                    .atOption("delimiter");
        }
        return best;
    }

    private static boolean occurs(Input input, char wanted) {
        for (int at = input.start; at < input.limit; at++) {
            if (input.bytes[at] == wanted) {
                return true;
            }
        }
        return false;
    }

    /** How many of the sampled rows are surely titles or comments above a header. */
    private static int countTitles(CsvSample sample) {
        List<CsvSample.Line> lines = sample.lines();
        int top = 0;
        boolean comments = true;
        for (CsvSample.Line line : lines) {
            boolean comment = line.cells().get(0).startsWith("#");
            if (line.filled() > 1 && !(comment && line.cells().size() != sample.width())) {
                break;
            }
            comments &= comment;
            top++;
        }
        if (top == 0 || top == lines.size() || 2 * sample.agreeing() <= lines.size() - top) {
            return 0;
        }
        CsvSample.Line header = lines.get(top);
        boolean setApart = header.record() > lines.get(top - 1).record() + 1;
        boolean aboveFigures = top + 1 < lines.size() && lines.get(top + 1).hasFigure();
        boolean sure = !header.hasFigure() && (comments || setApart || aboveFigures);
        return sure && header.cells().size() == sample.width() ? top : 0;
    }
}
