package io.stagecoach.runtime.pipeline;

import io.stagecoach.runtime.document.Position;

/** One thing that is wrong with a pipeline, at its place in the file if there is one. */
public record Problem(String file, Position position, String message) {
    @Override
    public String toString() {
        return file + (position.line() > 0 ? ":" + position.line() + ":" + position.column() : "") + ": " + message;
    }
}
