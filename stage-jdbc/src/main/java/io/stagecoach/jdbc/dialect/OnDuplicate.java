package io.stagecoach.jdbc.dialect;

/** What an insert does when a unique key already holds its value. */
public enum OnDuplicate {
    /** It becomes an error row. */
    REJECT,
    /** It is dropped. */
    SKIP,
    /** It sets its columns in the row that is there. */
    UPDATE,
    /** It is inserted, after every row that is in its way has been deleted. */
    REPLACE
}
