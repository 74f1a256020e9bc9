package io.stagecoach.jdbc.mysql;

import io.stagecoach.jdbc.dialect.Refusal;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.SqlStates;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads which rows an INSERT IGNORE left out. MariaDB numbers them from version 10.7; MySQL does not. */
final class Skipped {
    /** A duplicate, a foreign key and a CHECK. For any other fault IGNORE changes the value, and loads the row. */
    private static final Set<Integer> SKIPPING = Set.of(1062, 1452, 1586, 4025);

    private static final Set<Integer> DUPLICATES = Set.of(1062, 1586);

    /** Is about the statement, and no row. */
    private static final int UNSAFE_TO_LOG = 1592;

    private static final int MOST_WARNINGS = 65_535;
    private static final int MAJOR = 10;
    private static final int MINOR = 7;

    private Skipped() {}

    private record Condition(int place, int code, String message) {}

    /** Has the server keep a warning for each row of the statements that follow. */
    static void keepWarnings(Session session) throws SQLException {
        session.execute("SET max_error_count = " + MOST_WARNINGS);
    }

    /** The last statement's warnings, without mere notes; nothing unless they are all there. */
    private static Optional<List<Condition>> warnings(Session session) throws SQLException {
        List<Condition> warnings = new ArrayList<>();
        int listed = session.query(
                        "SHOW WARNINGS",
                        row -> row.getString(1).equals("Note")
                                || warnings.add(new Condition(row.getRow(), row.getInt(2), row.getString(3))))
                .size();
        return session.query("SHOW COUNT(*) WARNINGS", row -> row.getInt(1)).get(0) == listed
                ? Optional.of(warnings)
                : Optional.empty();
    }

    /** Fails as for a bad row if the last statement has passed over, or changed, any row but a duplicate. */
    static void requireOnlyDuplicates(Session session) throws SQLException {
        String state = SqlStates.BAD_DATA + "000";
        for (Condition warning :
                warnings(session).orElseThrow(() -> new SQLException("it has too many faults", state))) {
            if (!DUPLICATES.contains(warning.code()) && warning.code() != UNSAFE_TO_LOG) {
                throw new SQLException(warning.message(), state);
            }
        }
    }

    static boolean areNumbered(DatabaseMetaData mariaDb) throws SQLException {
        int major = mariaDb.getDatabaseMajorVersion();
        return major > MAJOR || (major == MAJOR && mariaDb.getDatabaseMinorVersion() >= MINOR);
    }

    /** The rows in order; nothing unless the server's warnings are all there, and each means a row left out. */
    static Optional<List<Refusal>> read(Session session, int rows, int loaded) throws SQLException {
        Optional<List<Condition>> warnings = warnings(session);
        if (warnings.isEmpty()) {
            return Optional.empty();
        }
        List<Refusal> refusals = new ArrayList<>();
        for (Condition condition : warnings.get()) {
            if (!SKIPPING.contains(condition.code())) {
                return Optional.empty();
            }
            session.execute("GET DIAGNOSTICS CONDITION " + condition.place() + " @stagecoach_row = ROW_NUMBER");
            long row = session.query("SELECT @stagecoach_row - 1", found -> found.getLong(1))
                    .get(0);
            if (row >= rows
                    || row
                            <= (refusals.isEmpty()
                                    ? -1
                                    : refusals.get(refusals.size() - 1).row())) {
                return Optional.empty();
            }
            refusals.add(new Refusal(condition.message(), null, row));
        }
        return refusals.size() == rows - loaded ? Optional.of(refusals) : Optional.empty();
    }
}
