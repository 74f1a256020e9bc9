package io.stagecoach.stage.transform.datax;

import io.stagecoach.api.Context;
import io.stagecoach.api.Range;
import io.stagecoach.api.Spelling;
import io.stagecoach.api.Stage;
import io.stagecoach.stage.transform.text.TextFunctions;

/** Keeps a part of a field's text, as DataX's dx_substr does. */
@Stage(name = "dx-substr")
public final class DxSubstr extends PartChange {
    /**
     * @param columnIndex the field's place, from 0
     * @param start the part's first character, from 0; text that ends before it makes an error row
     * @param length how many characters to keep at most
     * @param text how a time or bytes in the field become text
     */
    public record Config(
            @Range(min = 0) int columnIndex,
            @Range(min = 0) int start,
            @Range(min = 0) int length,
            Spelling text) {}

    public DxSubstr(Config config, Context context) {
        super(
                config.columnIndex(),
                config.start(),
                config.text(),
                context,
                text -> TextFunctions.slice(text, config.start(), (long) config.start() + config.length()));
    }
}
