package io.stagecoach.jdbc.staging;

import io.stagecoach.api.Operation;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * Staged rows that can be applied in any order, since no two have the same key.
 *
 * @param number 0 for the rows whose key came once; else which of its key's rows each is
 * @param first the least of the rows' numbers
 * @param end more than the greatest
 * @param part whether the round has rows outside of those numbers
 */
record Round(long number, Set<Operation> operations, long first, long end, boolean part) {
    Round between(long from, long to) {
        return new Round(number, operations, from, to, true);
    }

    /** Those of the operations that the round has. */
    Set<Operation> among(Operation... wanted) {
        Set<Operation> found = EnumSet.copyOf(List.of(wanted));
        found.retainAll(operations);
        return found;
    }

    String table(Workspace workspace) {
        return (number == 0 ? workspace.gathered : workspace.repeated) + " s";
    }

    /** Picks the round's rows that have one of the operations. A needless test would mislead the planner. */
    String filter(Set<Operation> wanted) {
        StringJoiner tests = new StringJoiner(" AND ").setEmptyValue("true");
        if (number > 0) {
            tests.add("s." + Workspace.ROUND + " = " + number);
        }
        if (part) {
            tests.add("s." + Workspace.ROW + " >= " + first).add("s." + Workspace.ROW + " < " + end);
        }
        if (!wanted.containsAll(operations)) {
            tests.add(wanted.stream()
                    .map(operation -> Integer.toString(operation.code()))
                    .collect(Collectors.joining(", ", "s." + Workspace.OPERATION + " IN (", ")")));
        }
        return tests.toString();
    }
}
