package io.stagecoach.embedded;

import static java.util.Objects.requireNonNull;

import io.stagecoach.runtime.Stagecoach;

/** Makes runtimes that have the bundled stages, with no installation and no Java agent. */
public final class Embedded {
    private Embedded() {}

    /** A runtime with the usual settings, which the caller closes. */
    public static Stagecoach open() {
        return builder().build();
    }

    public static Stagecoach.Builder builder() {
        return Stagecoach.builder()
                .bundled(requireNonNull(
                        Embedded.class.getResource("libraries.zip"), "the jar's libraries.zip is missing"));
    }
}
