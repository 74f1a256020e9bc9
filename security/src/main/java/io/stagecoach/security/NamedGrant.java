package io.stagecoach.security;

/** Allows one name or, when the pattern ends with a star, every name that starts with the rest. */
record NamedGrant(NamedAccess.Kind kind, String pattern) implements Grant {
    @Override
    public boolean allows(Access access) {
        if (!(access instanceof NamedAccess named) || named.kind() != kind) {
            return false;
        }
        return pattern.endsWith("*")
                ? named.name().regionMatches(0, pattern, 0, pattern.length() - 1)
                : named.name().equals(pattern);
    }

    @Override
    public String policyLine() {
        return new NamedAccess(kind, pattern, "").policyLine();
    }
}
