package io.stagecoach.api;

/**
 * One table of a source. A batch never mixes datasets.
 *
 * @param name unique within its source, and empty if the source has only one table and no name for it
 * @param schema its fields, or {@link Schema#UNKNOWN}
 */
public record Dataset(String name, Schema schema) {
    /** The one dataset of a source that does not describe itself. */
    public static final Dataset UNKNOWN = new Dataset("", Schema.UNKNOWN);
}
