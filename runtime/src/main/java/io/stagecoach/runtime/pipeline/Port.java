package io.stagecoach.runtime.pipeline;

import io.stagecoach.api.BatchMaker;
import io.stagecoach.runtime.document.Position;

/** One output of a stage, as another stage names it at some place in the file. */
public record Port(String stage, String output, Position position) {
    /** The output that every stage has for rejected rows. */
    public static final String ERRORS = "errors";

    /** The output on which a source reports that it has no more data. */
    public static final String EVENTS = "events";

    public static Port parse(String reference, Position position) {
        int dot = reference.indexOf('.');
        return dot < 0
                ? new Port(reference, BatchMaker.MAIN, position)
                : new Port(reference.substring(0, dot), reference.substring(dot + 1), position);
    }
}
