package io.stagecoach.security;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whom a check is about: a library and, when known, the stage. It never refers to a class loader. */
final class Identity {
    private final String library;
    private final Grants ofLibrary;
    private final Lacks lacks = new Lacks();
    private volatile @Nullable String stage;
    private volatile Grants grants;

    private Identity(String library, @Nullable String stage, Grants ofLibrary, Grants grants) {
        this.library = library;
        this.stage = stage;
        this.ofLibrary = ofLibrary;
        this.grants = grants;
    }

    static Identity ofLibrary(String library, Grants grants) {
        return new Identity(library, null, grants, grants);
    }

    Identity inStage(String id, Grants extra) {
        return new Identity(library, id, ofLibrary, ofLibrary.plus(extra));
    }

    String library() {
        return library;
    }

    Grants grants() {
        return grants;
    }

    Lacks lacks() {
        return lacks;
    }

    boolean isStage() {
        return stage != null;
    }

    synchronized void add(Grant grant) {
        if (!grants.given.contains(grant)) {
            grants = grants.with(List.of(grant), List.of());
        }
    }

    /** From now on this stands for the library alone. */
    synchronized void end() {
        stage = null;
        grants = ofLibrary;
    }

    String describe() {
        String id = stage;
        return "Library \"" + library + "\"" + (id == null ? "" : " (stage \"" + id + "\")");
    }

    String denial(String call, Access access) {
        return describe() + " may not " + access.describe() + " (" + call + ").\n"
                + grants.advice(access, access.policyLine());
    }
}
