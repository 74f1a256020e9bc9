package io.stagecoach.runtime.engine;

import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Dataset;
import io.stagecoach.api.DividingProcessor;
import io.stagecoach.api.Field;
import io.stagecoach.api.Inputs;
import io.stagecoach.api.JoiningProcessor;
import io.stagecoach.api.Load;
import io.stagecoach.api.Processor;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Source;
import io.stagecoach.api.StageException;
import io.stagecoach.api.StatefulProcessor;
import io.stagecoach.api.Target;
import io.stagecoach.api.Type;
import io.stagecoach.runtime.library.Descriptor;
import io.stagecoach.runtime.pipeline.Port;
import io.stagecoach.runtime.pipeline.Problems;
import io.stagecoach.runtime.pipeline.Suggestions;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Asks each stage, down the graph, to describe itself, and lays out the steps. Nothing is written. */
final class FlowBuilder {
    private static final Schema EVENTS = Schema.of(Field.of("event", Type.TEXT), Field.of("rows", Type.BIGINT));

    private final Session session;
    private final Problems problems;
    private final Map<String, List<Step>> steps = new LinkedHashMap<>();
    private final TargetSteps targets;
    private final Set<RunStage> incremental = new HashSet<>();
    private final Set<String> failed = new HashSet<>();
    private final Set<RunStage> pipes = new HashSet<>();
    private boolean severalWriters;
    private boolean metOutage;

    FlowBuilder(Session session, Problems problems) {
        this.session = session;
        this.problems = problems;
        this.targets = new TargetSteps(session);
    }

    /** The flow, which is only of use if no problem was added. */
    Flow build() {
        // How the run commits depends on every source and on each target's number of writers, so they come first.
        session.stages().stream().filter(RunStage::isTarget).forEach(stage -> attempt(stage, () -> meetTarget(stage)));
        Map<String, List<Step>> sources = new HashMap<>();
        for (RunStage stage : session.stages()) {
            if (stage.node.kind() == Descriptor.Kind.SOURCE) {
                sources.put(stage.id(), attempt(stage, () -> source(stage)));
            }
        }
        Set<String> undescribed = new HashSet<>();
        for (RunStage stage : session.stages()) {
            boolean blind = stage.node.inputs().stream().anyMatch(port -> undescribed.contains(port.stage()));
            // What is named after its table can't be checked until that is known.
            if (blind && stage.isTarget() && stage.node.identity().contains("${table}")) {
                failed.add(stage.id());
            }
            steps.put(
                    stage.id(),
                    switch (stage.node.kind()) {
                        case SOURCE -> sources.getOrDefault(stage.id(), List.of());
                        case PROCESSOR -> attempt(stage, () -> processor(stage));
                        case TARGET ->
                            failed.contains(stage.id())
                                    ? standIn(stage)
                                    : attempt(stage, () -> targets.add(stage, feeds(stage.node.inputs()), mode()));
                    });
            if (blind || failed.contains(stage.id())) {
                undescribed.add(stage.id());
            }
        }
        List<Step> all = steps.values().stream().flatMap(List::stream).toList();
        List<WriterGroup> groups = targets.groups();
        return new Flow(all, StationOrder.of(all, groups, problems), groups, mode(), incremental, pipes);
    }

    /** Whether a problem was a server that did not answer, which is no fault of the pipeline. */
    boolean metOutage() {
        return metOutage;
    }

    private Load.Mode mode() {
        if (!incremental.isEmpty()) {
            return Load.Mode.INCREMENTAL;
        }
        return severalWriters || session.settings().commitEvery().isPresent() ? Load.Mode.RESUMABLE : Load.Mode.ONCE;
    }

    /** A stage that fails leaves a stand-in, so that those after it are still checked. */
    private List<Step> attempt(RunStage stage, Supplier<List<Step>> describe) {
        try {
            return describe.get();
        } catch (RunFailure failure) {
            session.halt().check();
            session.log().log(Level.DEBUG, "checking " + stage.id() + " failed", failure.getCause());
            String advice = failure.getCause() instanceof StageException known ? stage.node.adviceOn(known) : "";
            problems.add(failure.positionIn(stage.node), failure.getMessage() + advice);
            metOutage |= failure.stemsFromOutage();
            failed.add(stage.id());
            return standIn(stage);
        }
    }

    private static List<Step> standIn(RunStage stage) {
        return List.of(new Step(stage, Step.Kind.INLINE, new Inputs(Dataset.UNKNOWN, Schema.UNKNOWN)));
    }

    private List<Step> meetTarget(RunStage stage) {
        stage.writers = Math.max(1, stage.ask(Target.class, Target::writers));
        severalWriters |= stage.writers > 1;
        stage.tell(Target.class, Target::warmUp);
        return List.of();
    }

    private List<Step> source(RunStage stage) {
        List<Dataset> datasets = stage.ask(Source.class, source -> List.copyOf(source.describe()));
        if (datasets.isEmpty()
                || datasets.stream().map(Dataset::name).distinct().count() < datasets.size()) {
            throw RunFailure.invalid(stage, "it must describe at least one dataset, and each under a name of its own");
        }
        if (stage.ask(Source.class, Source::incremental)) {
            incremental.add(stage);
        }
        if (!stage.ask(Source.class, Source::canReplay)) {
            pipes.add(stage);
        }
        List<Step> made = new ArrayList<>();
        for (Dataset dataset : datasets) {
            Step step = new Step(stage, Step.Kind.SOURCE, new Inputs(dataset, Schema.UNKNOWN));
            step.declare(BatchMaker.MAIN, dataset.schema());
            step.declare(Port.EVENTS, EVENTS);
            made.add(step);
        }
        return made;
    }

    private List<Step> processor(RunStage stage) {
        List<Feed> feeds = feeds(stage.node.inputs());
        List<Feed> side = feeds(stage.node.side());
        List<String> outputs = new ArrayList<>(stage.ask(Processor.class, Processor::outputs));
        if (outputs.contains(Port.ERRORS) || outputs.contains(Port.EVENTS)) {
            throw RunFailure.invalid(stage, "an output of its own can't be named errors or events");
        }
        outputs.add(0, BatchMaker.MAIN);
        requireReaders(stage);
        boolean stateful = stage.ask(Processor.class, StatefulProcessor.class::isInstance);
        // Inputs of one table each are one stream of rows, whatever those tables are called.
        boolean united = feeds.size() == stage.node.inputs().size();
        Map<String, List<Feed>> groups = new LinkedHashMap<>();
        for (Feed feed : feeds) {
            groups.computeIfAbsent(united ? "" : feed.dataset().name(), name -> new ArrayList<>())
                    .add(feed);
        }
        List<Step> made = new ArrayList<>();
        for (List<Feed> group : groups.values()) {
            Inputs inputs = new Inputs(
                    Feed.common(group), Feed.common(side).schema(), isIncremental(group), isIncremental(side));
            Step step = new Step(stage, stateful ? Step.Kind.STATEFUL : Step.Kind.INLINE, inputs);
            for (String output : outputs) {
                step.declare(output, stage.ask(Processor.class, processor -> processor.describe(inputs, output)));
            }
            step.reloadsSide = !side.isEmpty() && stage.ask(JoiningProcessor.class, JoiningProcessor::reloadsSide);
            if (stage.session.deployment != null) {
                step.divisible = stage.ask(
                        Processor.class, it -> it instanceof DividingProcessor dividing && dividing.canDivide(inputs));
                step.combined = step.divisible && stage.ask(DividingProcessor.class, DividingProcessor::combines);
            }
            group.forEach(feed -> feed.into(step, false));
            side.forEach(feed -> feed.into(step, true));
            made.add(step);
        }
        return made;
    }

    private void requireReaders(RunStage stage) {
        List<String> required = stage.ask(Processor.class, Processor::requiredOutputs);
        for (String output : required) {
            if (!new Lineage(stage).isRead(output)) {
                problems.add(
                        stage.node.written().position(),
                        stage.id() + ": no stage reads the output \"" + output
                                + "\", so its rows would be lost. Give one `input: " + stage.id() + "." + output
                                + "`.");
            }
        }
    }

    private boolean isIncremental(List<Feed> feeds) {
        return feeds.stream()
                .flatMap(feed -> feed.from().origins.stream())
                .anyMatch(origin -> incremental.contains(origin.stage));
    }

    private List<Feed> feeds(List<Port> ports) {
        List<Feed> feeds = new ArrayList<>();
        for (Port port : ports) {
            List<Step> from = steps.getOrDefault(port.stage(), List.of());
            from.forEach(step -> feeds.add(new Feed(step, port.output())));
            if (!from.isEmpty()
                    && !failed.contains(port.stage())
                    && !from.get(0).hasOutput(port.output())) {
                problems.add(port.position(), missingOutput(port, from.get(0)));
            }
        }
        return feeds;
    }

    private static String missingOutput(Port port, Step from) {
        return port.output().equals(BatchMaker.MAIN)
                ? "\"" + port.stage() + "\" is a target and passes no rows on. Set `input` to another stage, or to "
                        + port.stage() + ".errors."
                : "\"" + port.stage() + "\" has no output \"" + port.output() + "\"."
                        + Suggestions.offer(port.output(), from.outputs());
    }
}
