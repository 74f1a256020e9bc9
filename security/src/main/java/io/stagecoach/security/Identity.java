package io.stagecoach.security;

import org.jspecify.annotations.Nullable;

/** Whom a check is about: a library and, when known, the stage and run. It never refers to a class loader. */
record Identity(
        String library, @Nullable String stage, @Nullable String run, Grants grants) {
    static Identity ofLibrary(String library, Grants grants) {
        return new Identity(library, null, null, grants);
    }

    String describe() {
        return "Library \"" + library + "\"" + (stage == null ? "" : " (stage \"" + stage + "\")");
    }
}
