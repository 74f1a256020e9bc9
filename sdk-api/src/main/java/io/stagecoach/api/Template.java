package io.stagecoach.api;

import java.util.List;

/**
 * A text option, such as SQL, whose substituted values are kept apart from the text around them, so that the stage
 * can bind or escape them.
 *
 * @param texts what the pipeline's author wrote around the values; one more than there are values
 * @param values what each parameter, variable or file reference stood for
 */
public record Template(List<String> texts, List<String> values) {
    public Template {
        texts = List.copyOf(texts);
        values = List.copyOf(values);
        if (texts.size() != values.size() + 1) {
            throw new IllegalArgumentException("a template has one more text than it has values");
        }
    }

    /** A template with no values. */
    public static Template of(String text) {
        return new Template(List.of(text), List.of());
    }
}
