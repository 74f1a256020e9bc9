package io.stagecoach.jdbc.dialect;

/** How a database makes a table of bound values that take the type and collation of the table's first row. */
public enum KeyList {
    /** As a VALUES list. */
    VALUES,
    /** As a union of SELECTs without FROM. */
    SELECTS,
    /** No way is known. */
    NONE
}
