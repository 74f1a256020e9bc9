package io.stagecoach.security;

/**
 * A value that a hook passes to its check.
 *
 * @param index of the parameter, counted from zero
 * @param field the name of a field of the hooked object
 * @param descriptor the type of that field
 */
record Operand(Source source, int index, String field, String descriptor) {
    static final Operand NONE = new Operand(Source.NONE, 0, "", "");
    static final Operand THIS = new Operand(Source.THIS, 0, "", "");

    /** Where the value comes from. */
    enum Source {
        NONE,
        THIS,
        PARAMETER,
        FIELD
    }

    static Operand parameter(int index) {
        return new Operand(Source.PARAMETER, index, "", "");
    }

    static Operand field(String name, String descriptor) {
        return new Operand(Source.FIELD, 0, name, descriptor);
    }
}
