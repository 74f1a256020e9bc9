package io.stagecoach.jdbc.mysql;

import io.stagecoach.jdbc.dialect.Refusal;
import io.stagecoach.jdbc.dialect.Session;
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

    private static final int MAJOR = 10;
    private static final int MINOR = 7;

    private Skipped() {}

    private record Condition(String level, int code, String message) {}

    static boolean areNumbered(DatabaseMetaData mariaDb) throws SQLException {
        int major = mariaDb.getDatabaseMajorVersion();
        return major > MAJOR || (major == MAJOR && mariaDb.getDatabaseMinorVersion() >= MINOR);
    }

    /** The rows in order; nothing unless the server's warnings are all there, and each means a row left out. */
    static Optional<List<Refusal>> read(Session session, int rows, int loaded) throws SQLException {
        List<Condition> conditions =
                session.query("SHOW WARNINGS", row -> new Condition(row.getString(1), row.getInt(2), row.getString(3)));
        if (session.query("SHOW COUNT(*) WARNINGS", row -> row.getInt(1)).get(0) != conditions.size()) {
            return Optional.empty();
        }
        List<Refusal> refusals = new ArrayList<>();
        for (int index = 0; index < conditions.size(); index++) {
            Condition condition = conditions.get(index);
            if (condition.level().equals("Note")) {
                continue;
            } else if (!SKIPPING.contains(condition.code())) {
                return Optional.empty();
            }
            session.execute("GET DIAGNOSTICS CONDITION " + (index + 1) + " @stagecoach_row = ROW_NUMBER");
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
