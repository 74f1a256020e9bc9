package io.stagecoach.runtime.engine;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Source;
import io.stagecoach.api.Split;
import java.util.function.BiConsumer;

/** Gets a split's rows from an instance of its source. */
final class SourceProducer implements Producer {
    private final Step step;
    private final Split split;

    private final Outputs outputs;
    private final Instance<Source> source;
    private boolean opened;

    SourceProducer(Step step, Split split, Halt halt, int batchSize, BiConsumer<String, Batch> receiver) {
        this.step = step;
        this.split = split;

        this.outputs = new Outputs(step, halt, batchSize, receiver);
        this.source = new Instance<>(step.stage, Source.class, halt, outputs);
    }

    @Override
    public Mark produce(Offset offset, int rows) {
        if (!opened) {
            opened = true;
            source.tell(it -> it.open(step.dataset(), split));
        }
        Offset next = source.ask(it -> it.produce(offset, rows, outputs.main()));
        outputs.flush();
        return new Mark(next, outputs.takeNoMoreData());
    }

    @Override
    public void close() {
        source.close();
    }
}
