package io.stagecoach.security;

/**
 * A call to a check, to be added to every method that has the name and whose descriptor starts as given.
 *
 * @param required false if only some versions of the JDK have the method
 */
record Hook(
        String method,
        String descriptorStart,
        Place place,
        Check check,
        Operand first,
        Operand second,
        boolean required) {
    /** Where in the method the check is called. */
    enum Place {
        ENTRY,
        /** The check receives the result as its first operand, and may replace it. */
        RETURN,
        /** In a constructor, right after that of {@code Object}. */
        CONSTRUCTION
    }

    boolean matches(String name, String descriptor) {
        return method.equals(name) && descriptor.startsWith(descriptorStart);
    }
}
