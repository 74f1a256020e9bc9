package io.stagecoach.stage.file;

/** How a file is packed. */
public enum Compression {
    NONE,
    GZIP,
    BZIP2,
    /** For reading only. The archive's files count as one text. */
    ZIP
}
