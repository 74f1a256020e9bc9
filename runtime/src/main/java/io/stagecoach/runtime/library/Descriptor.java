package io.stagecoach.runtime.library;

import io.stagecoach.runtime.document.Json;
import java.util.List;
import java.util.Locale;

/**
 * What a stage declares, as the annotation processor recorded it.
 *
 * @param sideInput whether the stage reads a second input, named in {@code with}
 */
public record Descriptor(String name, Kind kind, boolean sideInput, String doc, List<OptionSpec> options) {
    /** A stage's place in a pipeline. */
    public enum Kind {
        SOURCE,
        PROCESSOR,
        TARGET;

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static Descriptor read(Json json) {
        return new Descriptor(
                json.text("name"),
                Kind.valueOf(json.text("kind").toUpperCase(Locale.ROOT)),
                json.flag("sideInput"),
                json.text("doc"),
                OptionSpec.readAll(json));
    }

    /** The first sentence of the description. */
    public String summary() {
        return doc.split("(?<=\\.)\\s|\\n\\n", 2)[0];
    }
}
