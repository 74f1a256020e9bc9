package io.stagecoach.jdbc.staging;

import io.stagecoach.api.Operation;
import io.stagecoach.jdbc.dialect.Refusal;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.TableColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds, by one query, the rows of a round that break a NOT NULL, a CHECK, the unique key or a foreign key, and gives
 * the server's own wording for each. It may miss a row.
 */
final class Screen {
    private static final int NAMES_RELATION_VERSION = 13;
    private static final String INSERTS = "\"stagecoach inserts\"";
    private static final String MATCHED = "\"stagecoach matched\"";
    private static final String FAULT = "\"stagecoach fault\"";

    private final Session session;
    private final StagedTable target;
    private final Workspace workspace;
    private final GatheringSink.Gathered gathered;
    private final Shapes shapes;
    private final Round round;
    private final Set<Operation> operations;
    private final List<Fault> faults = new ArrayList<>();

    /** The condition and the reason are SQL over the row as it would be, which has the alias {@code s}. */
    private record Fault(
            String condition, String reason, @Nullable String column) {}

    Screen(Session session, StagedTable target, Workspace workspace, GatheringSink.Gathered gathered, Round round) {
        this.session = session;
        this.target = target;
        this.workspace = workspace;
        this.gathered = gathered;
        this.shapes = gathered.shapes();
        this.round = round;
        this.operations = round.among(Operation.INSERT, Operation.UPDATE, Operation.UPSERT);
    }

    /** Moves the rows from the round to the table of refused ones, and returns how many there were. */
    long setAside() throws SQLException {
        Optional<String> query = query(false);
        long found = query.isEmpty() ? 0 : session.update("INSERT INTO " + workspace.refused + " " + query.get());
        if (found > 0) {
            session.execute("DELETE FROM " + round.table(workspace) + " USING " + workspace.refused
                    + " r WHERE r.number = s." + Workspace.ROW + " AND " + round.filter(operations));
        }
        return found;
    }

    /** Lists the inserts, in order. Here a key may come again, and is a duplicate if its first sound row loads. */
    List<Refusal> list() throws SQLException {
        Optional<String> query = query(!gathered.distinctKeys());
        return query.isEmpty()
                ? List.of()
                : session.query(
                        query.get() + " ORDER BY 1",
                        row -> new Refusal(row.getString(2), row.getString(3), row.getLong(1)));
    }

    private Optional<String> query(boolean keysRepeat) throws SQLException {
        boolean readable = target.constraints().readable();
        boolean changes = !round.among(Operation.UPDATE, Operation.UPSERT).isEmpty();
        Optional<Constraints.Unique> unique = target.uniqueKey().filter(index -> readable);
        addNulls();
        addRules(true);
        int duplicate = faults.size();
        unique.ifPresent(this::addDuplicates);
        boolean findsDuplicates = faults.size() > duplicate;
        addRules(false);
        if (operations.isEmpty() || faults.isEmpty() || (changes && !readable)) {
            return Optional.empty();
        }
        StringBuilder fault = new StringBuilder("CASE");
        StringBuilder reason = new StringBuilder("CASE " + FAULT);
        StringBuilder column = new StringBuilder("CASE " + FAULT);
        for (int index = 0; index < faults.size(); index++) {
            Fault next = faults.get(index);
            fault.append(" WHEN " + next.condition() + " THEN " + index);
            reason.append(" WHEN " + index + " THEN " + next.reason());
            column.append(" WHEN " + index + " THEN " + (next.column() == null ? "NULL::text" : text(next.column())));
        }
        String judged =
                "SELECT s.*, " + fault + " END AS " + FAULT + " FROM (" + outcome(changes || findsDuplicates) + ") s";
        return Optional.of("SELECT DISTINCT ON (1) " + Workspace.ROW + ", " + reason + " END, " + column + " END FROM ("
                + (keysRepeat && findsDuplicates ? withRepeats(judged, duplicate) : judged) + ") s WHERE " + FAULT
                + " IS NOT NULL");
    }

    /** The server tries the unique key before the foreign keys, whose faults have higher numbers. */
    private String withRepeats(String judged, int duplicate) {
        return "SELECT " + Workspace.ROW + ", " + target.syntax().quoteColumns(gathered.columns()) + ", CASE WHEN ROW("
                + target.keyOf("s") + ") IS NOT NULL AND " + Workspace.ROW + " > min(CASE WHEN " + FAULT
                + " IS NULL THEN " + Workspace.ROW + " END) OVER (PARTITION BY " + target.keyOf("s") + ") THEN least("
                + FAULT + ", " + duplicate + ") ELSE " + FAULT + " END AS " + FAULT + " FROM (" + judged + ") s";
    }

    private void addNulls() throws SQLException {
        boolean named = session.connection().getMetaData().getDatabaseMajorVersion() >= NAMES_RELATION_VERSION;
        for (TableColumn column : gathered.columns()) {
            if (!column.nullable()) {
                add(
                        List.of(column.name()),
                        "s." + target.quote(column.name()) + " IS NOT DISTINCT FROM NULL",
                        text("null value in column \"" + column.name() + (named ? "\" of relation \"" + relation() : "")
                                + "\" violates not-null constraint"),
                        column.name());
            }
        }
    }

    private void addRules(boolean checks) {
        for (Constraints.Rule rule : target.constraints().rules()) {
            if (!rule.certain() || checks != (rule.check() != null)) {
                continue;
            }
            if (checks) {
                add(
                        rule.columns(),
                        "(" + rule.check() + ") IS FALSE",
                        text("new row for relation \"" + relation() + "\" violates check constraint \"" + rule.name()
                                + '"'),
                        null);
            } else {
                add(
                        rule.columns(),
                        orphaned(rule),
                        text("insert or update on table \"" + relation() + "\" violates foreign key constraint \""
                                        + rule.name() + "\". Key (" + String.join(", ", rule.columns()) + ")=(")
                                + " || " + values(rule.columns()) + " || "
                                + text(") is not present in table \"" + rule.parentName() + "\"."),
                        null);
            }
        }
    }

    private String orphaned(Constraints.Rule rule) {
        StringBuilder complete = new StringBuilder();
        StringJoiner same = new StringJoiner(" AND ");
        for (int index = 0; index < rule.columns().size(); index++) {
            String column = "s." + target.quote(rule.columns().get(index));
            complete.append(column).append(" IS NOT NULL AND ");
            same.add("p." + target.quote(rule.parentColumns().get(index)) + " = " + column);
        }
        return complete + "NOT EXISTS (SELECT 1 FROM " + rule.parent() + " p WHERE " + same + ")";
    }

    private void addDuplicates(Constraints.Unique index) {
        String names = index.columns().stream()
                .map(column -> "pg_catalog.quote_ident(" + text(column) + ")")
                .collect(Collectors.joining(" || ', ' || "));
        add(
                index.columns(),
                INSERTS + " AND " + MATCHED,
                text("duplicate key value violates unique constraint \"" + index.name() + "\". Key (") + " || " + names
                        + " || ')=(' || " + values(index.columns()) + " || ') already exists.'",
                null);
    }

    /** A value is unknown if it is generated, or is an insert's default. */
    private void add(List<String> columns, String condition, String reason, @Nullable String blamed) {
        List<TableColumn> used = gathered.columns().stream()
                .filter(column -> columns.contains(column.name()))
                .toList();
        BitSet defaulted = new BitSet();
        used.stream()
                .filter(column -> target.attribute(column).fallback() != null)
                .forEach(column -> defaulted.set(target.table().columns().indexOf(column)));
        Shapes.Condition known =
                shapes.test(operations, present -> defaulted.stream().allMatch(present::get));
        if (used.size() == Set.copyOf(columns).size()) {
            faults.add(new Fault("(" + known.sql() + " OR NOT " + INSERTS + ") AND " + condition, reason, blamed));
        }
    }

    /** Each row as the table would hold it. */
    private String outcome(boolean joined) {
        String matched = joined ? "t." + target.quote(target.key().get(0)) + " IS NOT NULL" : "false";
        String inserts = "(s." + Workspace.OPERATION + " = " + Operation.INSERT.code() + " OR NOT " + matched + ")";
        StringBuilder select = new StringBuilder("SELECT s." + Workspace.ROW + ", s." + Workspace.SHAPE + ", " + matched
                + " AS " + MATCHED + ", " + inserts + " AS " + INSERTS);
        for (TableColumn column : gathered.columns()) {
            String name = target.quote(column.name());
            int place = target.table().columns().indexOf(column);
            Shapes.Condition present = shapes.test(operations, columns -> columns.get(place));
            select.append(
                    present.share() == Shapes.Share.ALL || !joined
                            ? ", s." + name
                            : ", CASE WHEN " + present.sql() + " OR " + inserts + " THEN s." + name + " ELSE t." + name
                                    + " END AS " + name);
        }
        return select + " FROM " + round.table(workspace)
                + (joined ? " LEFT JOIN " + target.name() + " t ON " + target.sameKey("t") : "") + " WHERE "
                + round.filter(operations)
                + (operations.contains(Operation.UPDATE)
                        ? " AND (s." + Workspace.OPERATION + " <> " + Operation.UPDATE.code() + " OR " + matched + ")"
                        : "");
    }

    private String values(List<String> columns) {
        return columns.stream()
                .map(column -> "s." + target.quote(column))
                .collect(Collectors.joining(", ", "pg_catalog.concat_ws(', ', ", ")"));
    }

    private String relation() {
        return target.table().name().name();
    }

    /** The session has standard strings. */
    private static String text(String value) {
        return "'" + value.replace("'", "''") + "'::text";
    }
}
