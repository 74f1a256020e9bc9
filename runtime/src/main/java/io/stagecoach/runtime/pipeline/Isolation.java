package io.stagecoach.runtime.pipeline;

import io.stagecoach.runtime.document.Node;
import io.stagecoach.runtime.library.OptionSpec;
import io.stagecoach.runtime.library.OptionType;
import io.stagecoach.security.MemoryCap;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A stage's demand that its library run in a child process.
 *
 * @param timeout how long a call may go without a word from the child
 */
public record Isolation(Optional<MemoryCap> memory, Optional<Duration> timeout) {
    /** The key of a stage that holds it. It is never a stage's own option, or a library could opt out. */
    static final String KEY = "isolation";

    static final OptionSpec LIMITS = spec(
            KEY,
            new OptionType(
                    OptionType.Kind.RECORD,
                    List.of(),
                    null,
                    List.of(
                            spec("memory", OptionType.of(OptionType.Kind.TEXT)),
                            spec("timeout", OptionType.of(OptionType.Kind.DURATION)))));

    static final OptionSpec TIER =
            spec(KEY, new OptionType(OptionType.Kind.ENUM, List.of("none", "process"), null, List.of()));

    private static OptionSpec spec(String name, OptionType type) {
        return new OptionSpec(name, "", type, false, null, Long.MIN_VALUE, Long.MAX_VALUE, true);
    }

    static Optional<Isolation> read(Node.Member given, OptionBinder binder, Problems problems) {
        Object value = binder.bind(
                        "a stage",
                        List.of(given.value() instanceof Node.Members ? LIMITS : TIER),
                        new Node.Members(Map.of(KEY, given), given.position()),
                        Set.of())
                .values()
                .get(KEY);
        if (value == null || value.equals("none")) {
            return Optional.empty();
        }
        Map<?, ?> limits = value instanceof Map<?, ?> map ? map : Map.of();
        try {
            return Optional.of(new Isolation(
                    Optional.ofNullable((String) limits.get("memory")).map(MemoryCap::parse),
                    Optional.ofNullable((Duration) limits.get("timeout"))));
        } catch (IllegalArgumentException e) {
            problems.add(given.position(), String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }
}
