package io.stagecoach.benchmarks;

import java.util.List;
import java.util.Map;

/** A program with its arguments, and the variables to add to its environment. */
record Command(List<String> words, Map<String, String> environment) {
    static Command of(String... words) {
        return new Command(List.of(words), Map.of());
    }

    Command with(Map<String, String> variables) {
        return new Command(words, variables);
    }
}
