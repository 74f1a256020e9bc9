package io.stagecoach.runtime.engine;

import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Dataset;
import io.stagecoach.api.DividingProcessor;
import io.stagecoach.api.Field;
import io.stagecoach.api.Inputs;
import io.stagecoach.api.JoiningProcessor;
import io.stagecoach.api.Load;
import io.stagecoach.api.Processor;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Source;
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
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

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
