package io.stagecoach.runtime.install;

import io.stagecoach.runtime.library.Descriptor;
import java.util.List;

/**
 * A library that has been checked and is ready to be installed.
 *
 * @param upgrade whether it replaces a library with the same id
 * @param requested the permissions that it asks for, as lines of a policy file
 * @param accepted those of them that the operator accepted for the library that it replaces
 */
public record Candidate(
        String id, boolean upgrade, List<Descriptor> stages, List<String> requested, List<String> accepted) {
    /** Whether it asks for something that the operator has not accepted. */
    public boolean asksForMore() {
        return !accepted.containsAll(requested);
    }
}
