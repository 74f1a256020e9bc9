package io.stagecoach.testkit;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Lifecycle;
import io.stagecoach.api.Processor;
import io.stagecoach.runtime.engine.Interceptor;
import io.stagecoach.runtime.library.Descriptor;
import io.stagecoach.runtime.pipeline.Pipeline;
import io.stagecoach.runtime.pipeline.PipelineBuilder;
import io.stagecoach.runtime.pipeline.Port;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The pipeline around a tested stage: what feeds it, and what keeps each of its outputs. */
final class Harness implements Interceptor {
    private static final String INPUT = "the-input";
    static final String SIDE = "the-side-input";

    private final String stage;
    private final Watcher watcher;
    private final Spy spy;
    private final PipelineBuilder pipeline;
    private final Map<String, Supplier<Lifecycle>> props = new HashMap<>();
    private final Map<String, List<Batch>> kept = new LinkedHashMap<>();

    /** @param outputs a processor's further outputs */
    Harness(StageTester tester, List<String> outputs, Watcher watcher, Spy spy) {
        this.stage = tester.stage.name();
        this.watcher = watcher;
        this.spy = spy;
        this.pipeline = Pipeline.named(stage).folder(tester.folder);
        tester.settings.forEach(pipeline::setting);
        addTestedStage(tester);
        if (tester.stage.kind() != Descriptor.Kind.TARGET) {
            keep(BatchMaker.MAIN);
        }
        outputs.forEach(this::keep);
        keep(Port.ERRORS);
        // A run that keeps no row but rejected ones fails, which a test of one bad row must not.
        String source = tester.stage.kind() == Descriptor.Kind.SOURCE ? stage : INPUT;
        add("the-end", Placeholders.SINK, () -> new Sink(new ArrayList<>())).input(source + "." + Port.EVENTS);
    }

    Pipeline pipeline() {
        return pipeline.build();
    }

    /** The committed batches, by output. */
    Map<String, List<Batch>> kept() {
        Map<String, List<Batch>> copy = new LinkedHashMap<>();
        kept.forEach((output, batches) -> copy.put(output, List.copyOf(batches)));
        return copy;
    }

    @Override
    public Lifecycle intercept(String id, Lifecycle instance) {
        Supplier<Lifecycle> prop = props.get(id);
        return prop == null ? spy.wrap(id, instance) : prop.get();
    }

    private void addTestedStage(StageTester tester) {
        if (tester.stage.kind() == Descriptor.Kind.SOURCE) {
            pipeline.stage(stage, stage);
        } else if (tester.stage.descriptor().sideInput()) {
            feed(SIDE, tester.side.take());
            feed(INPUT, tester.input.take()).stage(stage, stage).option("with", SIDE);
        } else {
            feed(INPUT, tester.input.take()).stage(stage, stage);
        }
        tester.options.forEach(pipeline::option);
    }

    private PipelineBuilder feed(String id, List<Batch> batches) {
        return add(id, Placeholders.FEED, () -> spy.wrap(id, new Feed(batches)));
    }

    private void keep(String output) {
        List<Batch> batches = Collections.synchronizedList(new ArrayList<>());
        kept.put(output, batches);
        String port = stage + "." + output;
        if (watcher != Watcher.NONE) {
            Processor tap = (batch, out) -> {
                watcher.emitted(output, batch);
                out.add(batch);
            };
            String id = "the-tap-" + kept.size();
            add(id, Placeholders.TAP, () -> tap).input(port);
            port = id;
        }
        add("the-output-" + kept.size(), Placeholders.SINK, () -> new Sink(batches))
                .input(port);
    }

    private PipelineBuilder add(String id, String type, Supplier<Lifecycle> prop) {
        props.put(id, prop);
        return pipeline.stage(id, type);
    }
}
