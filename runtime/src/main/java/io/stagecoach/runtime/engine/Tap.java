package io.stagecoach.runtime.engine;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Row;
import io.stagecoach.api.Type;
import io.stagecoach.runtime.document.Position;
import io.stagecoach.runtime.log.Secrets;
import io.stagecoach.runtime.pipeline.Port;
import io.stagecoach.runtime.pipeline.Problems;
import io.stagecoach.runtime.pipeline.RowListener;
import io.stagecoach.runtime.pipeline.Suggestions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns the rows of one output into lines for a person: its name, then the row as JSON, without secrets. */
final class Tap {
    private static final Conversion CONVERSION = new Conversion(Optional.empty());

    private final String label;
    private final Secrets secrets;
    private final Consumer<String> lines;

    private Tap(Port port, Secrets secrets, Consumer<String> lines) {
        this.label = port.stage() + (port.output().equals(BatchMaker.MAIN) ? "" : "." + port.output());
        this.secrets = secrets;
        this.lines = lines;
    }

    /** A listener for the port. On a target that passes no rows on, it shows those that arrive. */
    static RowListener on(Port port, Flow flow, Secrets secrets, Consumer<String> lines, Problems problems) {
        Tap tap = new Tap(port, secrets, lines);
        if (port.output().equals(Port.ERRORS)) {
            return RowListener.onErrorRowWritten(tap::show);
        }
        Optional<Step> lacking = flow.steps().stream()
                .filter(step -> step.stage.id().equals(port.stage()) && !step.hasOutput(port.output()))
                .findFirst();
        if (lacking.isPresent() && port.output().equals(BatchMaker.MAIN)) {
            return RowListener.onRowRead(tap::show);
        }
        lacking.ifPresent(step -> problems.add(
                Position.NONE,
                "\"" + port.stage() + "\" has no output \"" + port.output() + "\" to tap."
                        + Suggestions.offer(port.output(), step.outputs())));
        return new RowListener() {
            @Override
            public void rowWrittenTo(String output, Row row) {
                if (output.equals(port.output())) {
                    tap.show(row);
                }
            }
        };
    }

    private void show(Row row) {
        String operation = row.operation() == Operation.INSERT ? "" : Report.word(row.operation()) + " ";
        Object json = CONVERSION.convert(requireNonNull(masked(row.toMap())), Type.TEXT);
        lines.accept(label + ": " + operation + secrets.mask(String.valueOf(json)));
    }

    /** Text is masked before it is escaped, which could disguise a secret. */
    private @Nullable Object masked(@Nullable Object value) {
        if (value instanceof Map<?, ?> members) {
            Map<String, @Nullable Object> shown = new LinkedHashMap<>();
            members.forEach((name, member) -> shown.put(secrets.mask(String.valueOf(name)), masked(member)));
            return shown;
        }
        if (value instanceof List<?> items) {
            List<@Nullable Object> shown = new ArrayList<>();
            items.forEach(item -> shown.add(masked(item)));
            return shown;
        }
        return value instanceof String text ? secrets.mask(text) : value;
    }
}
