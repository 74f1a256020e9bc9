package io.stagecoach.testkit;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Dataset;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Source;
import java.util.List;
import java.util.stream.IntStream;

/** Emits a test's input, cut to the batch size. Its offset is a batch and a row in it. */
record Feed(List<Batch> batches) implements Source {
    @Override
    public List<Dataset> describe() {
        List<Schema> schemas = batches.stream().map(Batch::schema).distinct().toList();
        return List.of(new Dataset("", schemas.size() == 1 ? schemas.get(0) : Schema.UNKNOWN));
    }

    @Override
    public Offset produce(Offset offset, int batchSize, BatchMaker out) {
        int number = (int) offset.getLong("batch", 0);
        int row = (int) offset.getLong("row", 0);
        if (number < batches.size()) {
            Batch batch = batches.get(number);
            int end = Math.min(batch.size(), row + batchSize);
            out.add(
                    end - row == batch.size()
                            ? batch
                            : batch.select(IntStream.range(row, end).toArray()));
            number += end == batch.size() ? 1 : 0;
            row = end == batch.size() ? 0 : end;
        }
        if (number == batches.size()) {
            out.noMoreData();
        }
        return Offset.START.with("batch", number).with("row", row);
    }
}
