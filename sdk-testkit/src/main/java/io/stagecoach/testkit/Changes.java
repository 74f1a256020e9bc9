package io.stagecoach.testkit;

import io.stagecoach.api.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Every history of up to three operations that a key can have, each under a key of its own. */
final class Changes {
    private static final int LONGEST = 3;

    private Changes() {}

    /** The histories that the given operations allow: an insert needs a missing row, an update or a delete a present one. */
    static List<List<Operation>> histories(Set<Operation> operations) {
        List<List<Operation>> histories = new ArrayList<>(List.of(List.of()));
        for (int index = 0; index < histories.size(); index++) {
            List<Operation> history = histories.get(index);
            for (Operation next : Operation.values()) {
                boolean fits = next == Operation.UPSERT || (next == Operation.INSERT) != leavesRow(history);
                if (fits && operations.contains(next) && history.size() < LONGEST) {
                    List<Operation> longer = new ArrayList<>(history);
                    longer.add(next);
                    histories.add(longer);
                }
            }
        }
        return histories.subList(1, histories.size());
    }

    static boolean leavesRow(List<Operation> history) {
        return !history.isEmpty() && history.get(history.size() - 1) != Operation.DELETE;
    }
}
