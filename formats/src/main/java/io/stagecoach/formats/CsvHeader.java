package io.stagecoach.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Names the columns of CSV. */
final class CsvHeader {
    private CsvHeader() {}

    /**
     * Consumes the titles and the header.
     *
     * @return a name for each column, which is empty for one that has neither a name nor values
     */
    static List<String> read(Input input, CsvTokenizer tokens, CsvLayout layout, CsvOptions options)
            throws IOException {
        if (!options.syntax().header()) {
            int width =
                    layout.data().isEmpty() ? 0 : layout.data().get(0).cells().size();
            List<String> numbered = new ArrayList<>();
            while (numbered.size() < width) {
                numbered.add(numbered(numbered.size()));
            }
            return options.columns().isEmpty() ? numbered : options.columns();
        }
        int record = 0;
        do {
            if (!tokens.next()) {
                return options.columns();
            }
        } while (record++ < layout.titles() || tokens.isBlankFrom(0));
        if (tokens.text().indexOf('\0') >= 0) {
            throw input.failure(
                            "bad-encoding",
                            tokens.line,
                            "the header holds NUL characters. If this is text, name its `encoding`, such as UTF-16LE.")
                    .atOption("encoding");
        }
        if (tokens.unclosed || tokens.malformed) {
            throw input.failure("bad-header", tokens.line, "a quote in the header is not closed where its name ends.");
        }
        tokens.requireWhole();
        return options.columns().isEmpty() ? names(input, tokens, layout, options) : options.columns();
    }

    private static List<String> names(Input input, CsvTokenizer tokens, CsvLayout layout, CsvOptions options) {
        List<String> names = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (int index = 0; index < tokens.count; index++) {
            String name = options.syntax().plain() ? tokens.field(index) : unmarked(tokens.field(index));
            name = name.strip();
            if (name.isEmpty() && hasValues(layout, index, tokens.count)) {
                if (options.skipLines() == null && !layout.data().get(0).hasFigure()) {
                    throw CsvLayout.titleOrHeader(input, tokens.line, ", or name every column with `columns`");
                }
                name = numbered(index);
            }
            if (!name.isEmpty() && !seen.add(name)) {
                throw input.failure(
                        "duplicate-field",
                        tokens.line,
                        "the header names two columns \"" + name + "\". Give each its own name with `columns`.");
            }
            names.add(name);
        }
        return names;
    }

    private static String unmarked(String name) {
        byte[] bytes = name.getBytes(UTF_8);
        return name.startsWith("'") && CsvMarks.needsApostrophe(bytes, 0, bytes.length) ? name.substring(1) : name;
    }

    private static boolean hasValues(CsvLayout layout, int column, int width) {
        for (CsvSample.Line line : layout.data()) {
            if (line.cells().size() == width && !line.cells().get(column).isEmpty()) {
                return true;
            }
        }
        return false;
    }

    static String numbered(int index) {
        return "column_" + (index + 1);
    }
}
