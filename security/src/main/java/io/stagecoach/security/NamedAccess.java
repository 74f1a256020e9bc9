package io.stagecoach.security;

/** An access that a policy file allows by name, such as {@code getenv.HOME}. */
record NamedAccess(Kind kind, String name, String describe) implements Access {
    /** The permission classes that grant by name. */
    enum Kind {
        RUNTIME("java.lang.RuntimePermission", ""),
        PROPERTY("java.util.PropertyPermission", ", \"write\""),
        ATTACH("com.sun.tools.attach.AttachPermission", "");

        private final String className;
        private final String actions;

        Kind(String className, String actions) {
            this.className = className;
            this.actions = actions;
        }
    }

    @Override
    public String policyLine() {
        return "permission " + kind.className + " " + PolicyTokenizer.quote(name) + kind.actions + ";";
    }
}
