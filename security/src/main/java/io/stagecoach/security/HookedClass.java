package io.stagecoach.security;

import java.util.ArrayList;
import java.util.List;

/**
 * A class of {@code java.base} and the hooks that it gets. A method is named alone, for all its overloads, or with the
 * start of its descriptor.
 */
final class HookedClass {
    private final String name;
    private final List<Hook> hooks = new ArrayList<>();
    private boolean required = true;

    HookedClass(String name) {
        this.name = name;
    }

    String name() {
        return name;
    }

    List<Hook> hooks() {
        return hooks;
    }

    HookedClass before(Check check, Operand first, String... methods) {
        return before(check, first, Operand.NONE, methods);
    }

    HookedClass before(Check check, Operand first, Operand second, String... methods) {
        return add(Hook.Place.ENTRY, check, first, second, methods);
    }

    HookedClass after(Check check, Operand second, String... methods) {
        return add(Hook.Place.RETURN, check, Operand.NONE, second, methods);
    }

    HookedClass onConstruction(Check check) {
        return add(Hook.Place.CONSTRUCTION, check, Operand.THIS, Operand.NONE, "<init>");
    }

    /** The hooks that follow are for methods that only some versions of the JDK have. */
    HookedClass wherePresent() {
        required = false;
        return this;
    }

    private HookedClass add(Hook.Place place, Check check, Operand first, Operand second, String... methods) {
        for (String method : methods) {
            int end = method.indexOf('(') < 0 ? method.length() : method.indexOf('(');
            hooks.add(new Hook(method.substring(0, end), method.substring(end), place, check, first, second, required));
        }
        return this;
    }
}
