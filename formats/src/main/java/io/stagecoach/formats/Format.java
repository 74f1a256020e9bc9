package io.stagecoach.formats;

/** How rows are written as text. */
public enum Format {
    /** A line of separated fields a row. */
    CSV,
    /** An array of objects; on reading, also one object or several in sequence. */
    JSON,
    /** One object a line. */
    JSONL
}
