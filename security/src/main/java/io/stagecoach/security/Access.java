package io.stagecoach.security;

/** Something that a library is about to do, and that needs a grant. */
sealed interface Access permits FileAccess, SocketAccess, NamedAccess {
    /** Completes the sentence "The library may not ...". */
    String describe();

    /** The narrowest line of a policy file that allows this. */
    String policyLine();
}
