package io.stagecoach.runtime.engine;

import io.stagecoach.api.Guarantee;
import io.stagecoach.api.Load;
import io.stagecoach.api.Target;
import java.util.Optional;

/** A place that one stage writes to. */
final class Destination {
    final Step step;

    /** What the target calls the place; else a name made up for it. */
    final String name;

    /** Whether the target gave the place its name; if not, only its options say where it is. */
    final boolean named;

    final String address;

    /** Whether a run starts by preparing the place. */
    final boolean prepares;

    /** What the target promises for this place alone. */
    Guarantee guarantee;

    final Load checked;

    /** Asks the step's target about a load that it has checked. */
    Destination(Step step, Load checked, Optional<String> name, String address) {
        this(
                step,
                checked,
                name,
                address,
                step.stage.ask(Target.class, target -> target.prepares(checked)),
                step.stage.ask(Target.class, target -> target.guarantee(checked)));
    }

    Destination(Step step, Load checked, Optional<String> name, String address, boolean prepares, Guarantee guarantee) {
        this.step = step;
        this.checked = checked;
        this.name = name.orElse(step.key());
        this.named = name.isPresent();
        this.address = address;
        this.prepares = prepares;
        this.guarantee = guarantee;
    }

    /** Names the destination's writer in a journal. */
    String id() {
        return step.stage.id() + " " + name;
    }

    /** The stage, and the table if it has one, for a message. */
    String label() {
        return step.stage.id() + (named ? " (" + name + ")" : "");
    }

    Load load(String checkpointKey, boolean resumed) {
        return new Load(step.dataset(), checked.mode(), step.errorRows, checkpointKey, resumed);
    }

    /** Asks the target's run instance. */
    <R> R ask(Instance.Question<Target, R> question) {
        return step.stage.ask(Target.class, question);
    }
}
