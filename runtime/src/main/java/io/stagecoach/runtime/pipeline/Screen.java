package io.stagecoach.runtime.pipeline;

import java.nio.file.Path;

/** Decides which variables and files a pipeline may take in where, for a host whose authors must not learn its secrets. */
@FunctionalInterface
public interface Screen {
    /** Whoever runs the pipeline could read them anyway. */
    Screen NONE = (reference, place) -> Verdict.UNSCREENED;

    /** What is done with a value that may be taken in. */
    enum Verdict {
        /** It shows unless its option is a secret. A file is hidden from the libraries. */
        UNSCREENED,
        /** It is masked wherever it would show. A file is hidden from the libraries. */
        SECRET,
        /** It is no secret, so a file stays readable. */
        PUBLIC
    }

    /**
     * Where a reference stands.
     *
     * @param option its name, after those of the options that hold it, with dots between
     * @param declaredSecret whether the stage declares an option that is a secret by its type or name. A key that the
     *     pipeline's author makes up in a map is not
     * @param folder where a relative path starts
     */
    record Place(String option, boolean declaredSecret, Path folder) {}

    /**
     * Judges a variable or file before it is read.
     *
     * @throws IllegalArgumentException with the reason for refusing it
     */
    Verdict admit(Reference reference, Place place);

    /**
     * Judges the value of a parameter.
     *
     * @throws IllegalArgumentException with the reason for refusing it
     */
    default void admitParameter(Reference reference, String value) {}
}
