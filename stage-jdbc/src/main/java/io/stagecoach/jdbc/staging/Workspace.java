package io.stagecoach.jdbc.staging;

import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableColumn;
import io.stagecoach.jdbc.dialect.TableName;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The temporary tables of one writer. They last as long as its session, and each commit empties them. */
final class Workspace {
    static final List<TableColumn> EXTRAS = List.of(
            new TableColumn("stagecoach row", "bigint", Type.BIGINT, false, TableColumn.Filling.NONE),
            new TableColumn("stagecoach shape", "integer", Type.INTEGER, false, TableColumn.Filling.NONE),
            new TableColumn("stagecoach operation", "smallint", Type.SMALLINT, false, TableColumn.Filling.NONE));

    /** The row's number. */
    static final String ROW = "\"stagecoach row\"";

    static final String SHAPE = "\"stagecoach shape\"";
    static final String OPERATION = "\"stagecoach operation\"";
    static final String ROUND = "\"stagecoach round\"";

    /** How many rows were folded into this one, itself included. */
    static final String WEIGHT = "\"stagecoach weight\"";

    /** A sample of 3,000 rows tells the planner enough. */
    private static final int STATISTICS_TARGET = 10;

    /** The rows as they came. */
    final String gathered;

    /** Those whose key came more than once, each with its round. */
    final String repeated;

    /** The numbers of the refused rows, each with a reason and a column. */
    final String refused;

    /** Rows of the table on their way to another partition. */
    final String moving;

    private final Session session;
    private final String prefix =
            "stagecoach_" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + "_";
    private final StagedTable target;
    private boolean created;
    private boolean used;
    private boolean indexed;

    Workspace(Session session, StagedTable target) {
        this.target = target;
        this.session = session;
        this.gathered = "pg_temp." + prefix + "gathered";
        this.repeated = "pg_temp." + prefix + "repeated";
        this.refused = "pg_temp." + prefix + "refused";
        this.moving = "pg_temp." + prefix + "moving";
    }

    Table gatheredTable() {
        return new Table(new TableName("pg_temp", prefix + "gathered"), List.of(), List.of(), 0, Set.of());
    }

    /** Gets the tables ready for rows. It is never rolled back, short of the whole session. */
    void empty() throws SQLException {
        if (!created) {
            create();
        } else if (used) {
            session.execute("TRUNCATE " + gathered + ", " + repeated + ", " + refused);
        }
        created = true;
        used = true;
    }

    void committed() {
        used = false;
    }

    private void create() throws SQLException {
        StringJoiner columns = new StringJoiner(", ");
        for (TableColumn column : target.columns()) {
            Constraints.Attribute attribute = target.attribute(column);
            columns.add(target.quote(column.name()) + " " + attribute.type() + attribute.collation());
        }
        String all = ROW + " bigint, " + SHAPE + " integer, " + OPERATION + " smallint, " + columns;
        List<String> spread = target.key().isEmpty() ? target.table().schema().names() : target.key();
        session.execute(definition(gathered, all, spread)
                + definition(repeated, all + ", " + ROUND + " bigint, " + WEIGHT + " bigint", spread)
                + definition(refused, "number bigint, reason text, field text", List.of())
                + (target.movingColumns().isEmpty() ? "" : definition(moving, columns.toString(), spread))
                + analyzed().stream()
                        .map(column -> " ALTER " + column + " SET STATISTICS " + STATISTICS_TARGET)
                        .collect(Collectors.joining(",", "ALTER TABLE " + gathered, "; "))
                + "CREATE INDEX ON " + repeated + " (" + ROUND + ", " + ROW + ")");
    }

    private String definition(String name, String columns, List<String> spread) {
        return "CREATE TABLE " + name + " (" + columns + ") "
                + target.cluster().temporaryOptions("ON COMMIT DELETE ROWS", spread) + "; ";
    }

    void analyze() throws SQLException {
        session.execute("ANALYZE " + gathered + " (" + String.join(", ", analyzed()) + ")");
    }

    private List<String> analyzed() {
        return Stream.concat(Stream.of(ROW, OPERATION), target.key().stream().map(target::quote))
                .toList();
    }

    /** Makes ranges of the gathered rows quick to find. */
    void index() throws SQLException {
        if (!indexed) {
            indexed = true;
            session.execute("CREATE INDEX ON " + gathered + " (" + ROW + ")");
        }
    }
}
