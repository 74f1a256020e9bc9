package io.stagecoach.benchmarks;

import java.util.List;
import java.util.function.Function;

/** Picks what the command line names. */
final class Choices {
    private Choices() {}

    /** No names choose everything. */
    static <T> List<T> of(String kind, List<String> names, List<T> known, Function<T, String> id) {
        List<String> ids = known.stream().map(id).toList();
        for (String name : names) {
            if (!ids.contains(name)) {
                throw new Invalid(
                        "There is no " + kind + " \"" + name + "\". Choose from " + String.join(", ", ids) + ".");
            }
        }
        return known.stream()
                .filter(each -> names.isEmpty() || names.contains(id.apply(each)))
                .toList();
    }

    /** The command line or environment asks for what can't be run. */
    static final class Invalid extends RuntimeException {
        private static final long serialVersionUID = 1;

        Invalid(String message) {
            super(message);
        }
    }
}
