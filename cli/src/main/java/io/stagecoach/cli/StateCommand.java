package io.stagecoach.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.runtime.Stagecoach;
import io.stagecoach.runtime.engine.OffsetChange;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.engine.Run;
import io.stagecoach.runtime.engine.SavedState;
import io.stagecoach.runtime.engine.StateResult;
import io.stagecoach.runtime.state.SplitState;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** {@code stagecoach state}. */
@Command(name = "state", description = "Show or change a pipeline's checkpoint.")
@SuppressWarnings("NullAway.Init")
final class StateCommand {
    @ParentCommand
    private StagecoachCommand parent;

    /** What every subcommand takes. */
    static class Common {
        @Parameters(index = "0", paramLabel = "FILE", description = "The pipeline, in YAML.")
        private Path file;

        @Mixin
        private PipelineParameters parameters;

        @Option(names = "--state", paramLabel = "DIR", description = "The state folder of its runs.")
        private @Nullable Path state;

        @Option(names = "--json", description = "Show the checkpoint as JSON.")
        private boolean json;
    }

    /** What {@code set} takes besides. */
    static final class Change extends Common {
        @Parameters(
                index = "1..*",
                arity = "1..*",
                paramLabel = "NAME=VALUE",
                description = "A value of the offset; VALUE alone if it has no name.")
        private List<String> values;

        @Option(names = "--source", paramLabel = "ID", description = "The source, if there are several.")
        private @Nullable String source;

        @Option(names = "--table", paramLabel = "NAME", description = "Its table, if it has several.")
        private @Nullable String table;

        @Option(names = "--split", paramLabel = "NAME", description = "The split, if there are several.")
        private @Nullable String split;

        OffsetChange read() {
            Map<String, String> named = new LinkedHashMap<>();
            for (String value : values) {
                int sign = value.indexOf('=');
                named.put(value.substring(0, Math.max(sign, 0)), value.substring(sign + 1));
            }
            return new OffsetChange(
                    Optional.ofNullable(source), Optional.ofNullable(table), Optional.ofNullable(split), named);
        }
    }

    @Command(name = "show", description = "Show the last run, its counts and offsets, and anything in doubt.")
    int show(@Mixin Common common) {
        return perform(common, Run::showState);
    }

    @Command(name = "set", description = "Change where a source carries on from. No rows are touched.")
    int set(@Mixin Change change) {
        return perform(change, run -> run.setOffset(change.read()));
    }

    @Command(
            name = "reset",
            description = "Forget the checkpoint, so that the next run starts from the beginning. No rows are touched.")
    int reset(@Mixin Common common) {
        int status = perform(common, Run::resetState);
        if (status == ExitStatus.DONE) {
            parent.console.say("The next run reads from the start. The targets keep the rows that they have.");
        }
        return status;
    }

    private int perform(Common common, Function<Run, StateResult> command) {
        try (Stagecoach stagecoach = parent.open(common.state)) {
            StateResult result = command.apply(stagecoach.newRun(common.parameters.read(common.file)));
            result.state()
                    .ifPresentOrElse(
                            state -> parent.console.print(
                                    common.json ? new String(state.toJson(), UTF_8).strip() : describe(state)),
                            () -> parent.console.say(result.report().message()));
            return ExitStatus.of(result.report());
        }
    }

    private static String describe(SavedState state) {
        StringJoiner parts = new StringJoiner("\n\n");
        if (state.status() == SavedState.Status.NONE) {
            parts.add("There is no checkpoint.");
        } else {
            parts.add("Checkpoint " + state.sequence() + ", kept in " + state.keptIn() + "."
                    + (state.counts().isEmpty()
                            ? " No run has started from it."
                            : " The " + (state.runId().isEmpty() ? "last run" : "run \"" + state.runId() + "\"")
                                    + " is " + Report.word(state.status()) + "."));
            if (!state.counts().isEmpty()) {
                parts.add(Table.ofCounts(state.counts()).toString());
            }
            parts.add(offsets(state).toString());
        }
        state.doubts().forEach(doubt -> parts.add("In doubt: " + doubt + "."));
        return parts.toString();
    }

    private static Table offsets(SavedState state) {
        Table table = new Table("source", "table", "split", "rows", "done", "offset");
        for (SavedState.Reading reading : state.splits()) {
            SplitState split = reading.state();
            String offset = split.offset().values().entrySet().stream()
                    .map(value -> (value.getKey().isEmpty() ? "" : value.getKey() + "=") + brief(value.getValue()))
                    .collect(Collectors.joining(", "));
            table.add(
                    reading.source(),
                    reading.table(),
                    split.split().name(),
                    split.rows(),
                    split.done() ? "yes" : "no",
                    split.offset().isStart() ? "(start)" : offset);
        }
        return table;
    }

    /** A source may keep kilobytes in an offset. The JSON has all of it. */
    private static String brief(String value) {
        return value.length() <= 100 ? value : "[" + value.length() + " characters]";
    }
}
