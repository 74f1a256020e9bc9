package io.stagecoach.formats;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to read CSV.
 *
 * @param columns the fields' names, in place of the header's; or empty
 * @param skipLines how many lines come before the table; if null, titles are recognised
 * @param trim whether to drop the spaces around unquoted values
 * @param keepBlankRows whether a row with no values is a row of NULLs instead of nothing
 */
public record CsvOptions(
        CsvSyntax syntax, List<String> columns, @Nullable Integer skipLines, boolean trim, boolean keepBlankRows) {
    public static CsvOptions of(CsvSyntax syntax) {
        return new CsvOptions(syntax, List.of(), null, false, false);
    }
}
