package io.stagecoach.jdbc.dialect;

import java.sql.SQLException;
import java.util.Arrays;

/** The standard's classes of SQLSTATE. */
public final class SqlStates {
    public static final String CONNECTION = "08";
    public static final String BAD_DATA = "22";
    public static final String CONSTRAINT = "23";
    public static final String AUTHORIZATION = "28";
    public static final String ROLLED_BACK = "40";
    public static final String NO_PRIVILEGE = "42501";
    static final String USER_EXCEPTION = "45";

    private SqlStates() {}

    /** Whether the failure's SQLSTATE starts with one of the given classes or codes. */
    public static boolean isIn(SQLException failure, String... prefixes) {
        String state = failure.getSQLState();
        return state != null && Arrays.stream(prefixes).anyMatch(state::startsWith);
    }
}
