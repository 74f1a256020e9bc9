/** A real Kafka broker for tests and benchmarks. */
@NullMarked
package io.stagecoach.testkafka;

import org.jspecify.annotations.NullMarked;
