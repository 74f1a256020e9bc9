package io.stagecoach.security;

import java.util.List;

/** One right, as a line of the policy file gives it. */
sealed interface Grant permits FileGrant, PatternGrant, SocketGrant, NamedGrant, AllGrant {
    boolean allows(Access access);

    /** The {@code permission ...;} line that gives this right. */
    String policyLine();

    static boolean anyAllows(List<Grant> grants, Access access) {
        for (Grant grant : grants) {
            if (grant.allows(access)) {
                return true;
            }
        }
        return false;
    }
}
