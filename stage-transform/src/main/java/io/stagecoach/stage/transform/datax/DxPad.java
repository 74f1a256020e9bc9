package io.stagecoach.stage.transform.datax;

import io.stagecoach.api.Context;
import io.stagecoach.api.Range;
import io.stagecoach.api.Spelling;
import io.stagecoach.api.Stage;
import io.stagecoach.stage.transform.text.TextFunctions;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Fills or cuts a field's text to a length, as DataX's dx_pad does. NULL counts as empty text. */
@Stage(name = "dx-pad")
public final class DxPad extends TextChange {
    /**
     * @param columnIndex the field's place, from 0
     * @param left whether the filling goes before the text
     * @param length how many characters the result has
     * @param filling what to repeat
     * @param text how a time or bytes in the field become text
     */
    public record Config(
            @Range(min = 0) int columnIndex,
            boolean left,
            @Range(min = 0, max = TextFunctions.MAX_PADDED) int length,
            String filling,
            Spelling text) {
        public Config {
            if (filling.isEmpty()) {
                throw new IllegalArgumentException("`filling` can't be empty");
            }
        }
    }

    private final Config config;

    public DxPad(Config config, Context context) {
        super(config.columnIndex(), config.text(), context);
        this.config = config;
    }

    @Override
    @Nullable
    String change(@Nullable String text) {
        return TextFunctions.pad(
                Objects.requireNonNullElse(text, ""), config.length(), config.filling(), config.left());
    }
}
