package io.stagecoach.security;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the guard of a child process must know: there, whatever is not granted seems not to exist. */
final class Confinement {
    private static final String VARIABLE = "STAGECOACH_WITHHELD";

    /** The one character that no variable's name holds. */
    private static final String SEPARATOR = "=";

    private static final @Nullable String WITHHELD = System.getenv().get(VARIABLE);

    private Confinement() {}

    /** Takes variables out of a child's environment, and leaves it their names. */
    static void withhold(Collection<String> names, Map<String, String> environment) {
        environment.keySet().removeAll(names);
        environment.put(VARIABLE, String.join(SEPARATOR, names));
    }

    static boolean applies() {
        return WITHHELD != null;
    }

    static boolean withholds(String variable) {
        return WITHHELD != null && List.of(WITHHELD.split(SEPARATOR, -1)).contains(variable);
    }
}
