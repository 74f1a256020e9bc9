package io.stagecoach.stage.kafka;

import org.jspecify.annotations.Nullable;

/**
 * The names of the fields that each row gains.
 *
 * @param key for the message's key. A field of that name in the message itself is kept
 * @param headers for its headers, as a map
 * @param partition for its partition
 * @param offset for its offset
 * @param time for its timestamp
 */
public record AddedFields(
        @Nullable String key,
        @Nullable String headers,
        @Nullable String partition,
        @Nullable String offset,
        @Nullable String time) {}
