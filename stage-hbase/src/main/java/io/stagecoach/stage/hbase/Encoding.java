package io.stagecoach.stage.hbase;

/** How values become bytes. Text is UTF-8 and bytes stay as they are, in both. */
public enum Encoding {
    /** Each value's text form. */
    TEXT,
    /** Numbers as HBase's {@code Bytes} class writes them, and times as numbers. */
    BINARY
}
