package io.stagecoach.runtime.engine;

import io.stagecoach.api.Dataset;
import io.stagecoach.api.Schema;
import io.stagecoach.runtime.pipeline.Port;
import java.util.List;

/** One output of one step, as an input of a later stage. */
record Feed(Step from, String output) {
    Dataset dataset() {
        return from.datasetOf(output);
    }

    boolean errorRows() {
        return from.errorRows || output.equals(Port.ERRORS);
    }

    void into(Step to, boolean side) {
        from.connect(output, new Step.Edge(to, side));
        to.errorRows |= !side && errorRows();
        if (!side && !output.equals(Port.EVENTS)) {
            to.origins.addAll(from.origins);
        }
    }

    /** The name and schema that the feeds agree on. */
    static Dataset common(List<Feed> feeds) {
        return feeds.stream()
                .map(Feed::dataset)
                .reduce((first, second) -> new Dataset(
                        first.name().equals(second.name()) ? first.name() : "",
                        first.schema().equals(second.schema()) ? first.schema() : Schema.UNKNOWN))
                .orElse(Dataset.UNKNOWN);
    }
}
