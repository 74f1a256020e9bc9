package io.stagecoach.api;

/**
 * What a processor reads.
 *
 * @param main the dataset that it processes
 * @param side the schema of a {@link JoiningProcessor}'s side input, else {@link Schema#UNKNOWN}
 */
public record Inputs(Dataset main, Schema side) {}
