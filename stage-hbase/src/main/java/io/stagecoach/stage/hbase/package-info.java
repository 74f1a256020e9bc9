/** Stages that read and write HBase tables. */
@NullMarked
package io.stagecoach.stage.hbase;

import org.jspecify.annotations.NullMarked;
