package io.stagecoach.security;

/** What {@code java.security.AllPermission} gives. */
record AllGrant() implements Grant {
    @Override
    public boolean allows(Access access) {
        return true;
    }

    @Override
    public String policyLine() {
        return "permission java.security.AllPermission;";
    }
}
