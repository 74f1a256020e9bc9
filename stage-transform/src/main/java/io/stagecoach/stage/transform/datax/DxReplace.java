package io.stagecoach.stage.transform.datax;

import io.stagecoach.api.Context;
import io.stagecoach.api.Range;
import io.stagecoach.api.Spelling;
import io.stagecoach.api.Stage;
import io.stagecoach.stage.transform.text.TextFunctions;

/** Replaces a part of a field's text, as DataX's dx_replace does. */
@Stage(name = "dx-replace")
public final class DxReplace extends PartChange {
    /**
     * @param columnIndex the field's place, from 0
     * @param start the part's first character, from 0; text that ends before it makes an error row
     * @param length how many characters to replace at most
     * @param replacement what takes their place
     * @param text how a time or bytes in the field become text
     */
    public record Config(
            @Range(min = 0) int columnIndex,
            @Range(min = 0) int start,
            @Range(min = 0) int length,
            String replacement,
            Spelling text) {}

    public DxReplace(Config config, Context context) {
        super(
                config.columnIndex(),
                config.start(),
                config.text(),
                context,
                text -> TextFunctions.overlay(text, config.replacement(), config.start(), config.length()));
    }
}
