/** The stages that read and write CSV and JSON files. */
@NullMarked
package io.stagecoach.stage.file;

import org.jspecify.annotations.NullMarked;
