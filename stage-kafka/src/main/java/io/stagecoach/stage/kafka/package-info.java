/** Reads and writes Kafka topics. */
@NullMarked
package io.stagecoach.stage.kafka;

import org.jspecify.annotations.NullMarked;
