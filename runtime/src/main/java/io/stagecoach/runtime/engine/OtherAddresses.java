package io.stagecoach.runtime.engine;

import io.stagecoach.runtime.state.Ledger;
import io.stagecoach.runtime.state.PipelineState;
import io.stagecoach.runtime.state.StateFolder;
import java.util.List;

/**
 * Keeps a respelled address from starting afresh. The state folder has a part for each address of a pipeline's first
 * target, since one pipeline may load several servers, and only the user knows whether two lead to the same place.
 */
final class OtherAddresses {
    static final String CODE = "address-changed";
    static final String CHOICE =
            "Run with --resume if that is the same place, or --restart if it is another, to read everything again.";

    private OtherAddresses() {}

    static String message(WriterGroup group) {
        return group.leader().label() + ": an earlier run of this pipeline wrote it at another address than "
                + group.leader().address;
    }

    /** The parts for other addresses that hold something which this run must not overlook. */
    static List<StateFolder> pending(Flow flow, StateFolder own, String runId) {
        if (flow.groups().isEmpty() || flow.groups().get(0).leader().address.isEmpty()) {
            return List.of();
        }
        return own.neighbours().stream()
                .filter(other -> {
                    Ledger ledger = other.readLedger();
                    return ledger.isReliedOnBy(flow.groups().get(0).key) || ledger.hasFinished(runId);
                })
                .toList();
    }

    /** Takes such a part over, sets it apart for good, or stops to ask. */
    static void settle(Flow flow, PipelineState state, RunOptions options) {
        List<StateFolder> others = pending(flow, state.folder(), options.runId());
        if (others.isEmpty()) {
            return;
        }
        WriterGroup first = flow.groups().get(0);
        if (options.restart() == RunOptions.Restart.AFRESH
                || first.members.stream()
                        .allMatch(member -> member.ask(target -> target.isEmpty(member.load(first.key, false))))) {
            others.forEach(state::setApartFrom);
        } else if (options.restart() == RunOptions.Restart.WHEN_SAFE) {
            throw new RunFailure(CODE, message(first), CHOICE, null);
        } else if (others.size() == 1) {
            state.takeOver(others.get(0));
        } else {
            throw new RunFailure(
                    CODE,
                    message(first),
                    "There are several: use the address of the run that is to go on, or --restart.",
                    null);
        }
    }
}
