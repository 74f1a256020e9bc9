package io.stagecoach.security;

/** One right, as a line of the policy file gives it. */
sealed interface Grant permits FileGrant, SocketGrant, NamedGrant, AllGrant {
    boolean allows(Access access);
}
