package io.stagecoach.testkit;

import io.stagecoach.api.Offset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Takes a stage through its rows in as many runs as there are offsets: each commits one, reads on and fails. */
final class Resumption {
    /** Stops a source whose offsets go round in a circle without rows. */
    private static final int MAX_IDLE_RUNS = 50;

    private final List<Offset> offsets = new ArrayList<>();
    private boolean stateUnsaved;

    private Resumption() {}

    /**
     * Fails unless the runs together commit the expected rows.
     *
     * @param expected the rows of a run that did not fail, as {@link Rows} spells them
     */
    static Resumption require(Rule rule, StageTester tester, List<String> expected, Set<String> ignored) {
        Resumption resumption = new Resumption();
        List<String> rows = new ArrayList<>();
        Pacing.committing(tester);
        for (int idle = 0; idle <= MAX_IDLE_RUNS + expected.size(); ) {
            Pacing pacing = new Pacing(true);
            Outcome outcome = tester.run(pacing);
            resumption.stateUnsaved |= pacing.stateUnsaved();
            List<String> committed = Rows.spell(outcome, ignored);
            idle += committed.isEmpty() ? 1 : 0;
            rows.addAll(committed);
            List<String> surplus = Rows.minus(rows, expected);
            if (!surplus.isEmpty()) {
                throw rule.broken(resumption.circumstance(rule) + ", it gave rows that "
                        + (expected.containsAll(surplus) ? "had been committed" : "an unbroken run does not") + ": "
                        + Rows.sample(surplus));
            }
            if (pacing.crashedAt().isEmpty()) {
                rule.requireSuccess(outcome, resumption.circumstance(rule));
                rule.requireSame(expected, rows, "after " + resumption.offsets.size() + " failures and resumes");
                return resumption;
            }
            resumption.offsets.add(pacing.crashedAt().get());
        }
        throw rule.broken(resumption.circumstance(rule) + ", it still had not come to its end.");
    }

    /** Whether any run could be failed after a commit. */
    boolean happened() {
        return !offsets.isEmpty();
    }

    boolean stateUnsaved() {
        return stateUnsaved;
    }

    static String spell(Offset offset) {
        if (offset.isStart()) {
            return "the start";
        }
        return "the offset "
                + (offset.values().keySet().equals(Set.of(""))
                        ? offset.asText("")
                        : offset.values().toString());
    }

    private String circumstance(Rule rule) {
        if (offsets.isEmpty()) {
            return "in a second run from the start";
        }
        return rule == Rule.RESUMES ? "resumed from " + spell(offsets.get(offsets.size() - 1)) : "after a resume";
    }
}
