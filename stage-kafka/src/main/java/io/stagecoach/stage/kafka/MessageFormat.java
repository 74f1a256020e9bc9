package io.stagecoach.stage.kafka;

/** What a message holds. */
public enum MessageFormat {
    /** A JSON object or array. */
    JSON,
    /** Separated fields, with no header. */
    CSV,
    /** UTF-8 text, as one field. */
    TEXT,
    /** Anything, as one field. */
    BYTES,
    /** A change event of Debezium in JSON, with or without its schema; only for reading. */
    DEBEZIUM
}
