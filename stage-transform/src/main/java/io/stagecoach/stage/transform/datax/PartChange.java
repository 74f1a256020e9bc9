package io.stagecoach.stage.transform.datax;

import io.stagecoach.api.Context;
import io.stagecoach.api.Spelling;
import io.stagecoach.api.ValueException;
import io.stagecoach.stage.transform.text.TextFunctions;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A transformer of the text from some place on, which the text must reach. NULL stays NULL. */
abstract class PartChange extends TextChange {
    private final int start;
    private final UnaryOperator<String> change;

    PartChange(int place, int start, Spelling spelling, Context context, UnaryOperator<String> change) {
        super(place, spelling, context);
        this.start = start;
        this.change = change;
    }

    @Override
    final @Nullable String change(@Nullable String text) {
        if (text != null && start > TextFunctions.length(text)) {
            throw new ValueException("the text ends before place " + start);
        }
        return text == null ? null : change.apply(text);
    }
}
