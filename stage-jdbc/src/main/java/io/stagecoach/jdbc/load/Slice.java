package io.stagecoach.jdbc.load;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.Context;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Template;
import io.stagecoach.jdbc.dialect.Refusal;
import io.stagecoach.jdbc.dialect.Rows;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.SqlSyntax;
import io.stagecoach.jdbc.dialect.StatementSink;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableColumn;
import io.stagecoach.jdbc.template.SqlTemplate;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rejects the rows that lie outside the slice that {@code replace.where} names, since the next run would not replace
 * them. The server judges each distinct combination of the columns that the condition mentions.
 */
final class Slice {
    /** SQLite takes 500 parts in a UNION, and PostgreSQL plans a long one slowly. */
    private static final int COMBINATIONS_AT_ONCE = 200;

    private static final int COMBINATIONS_KEPT = 10_000;
    private static final String INSIDE = "";

    private final Session session;
    private final Table table;
    private final Sql condition;
    private final Context context;
    private final StatementSink binder;
    private final List<TableColumn> mentioned = new ArrayList<>();

    /** For each combination, why it is outside. */
    private final Map<List<@Nullable Object>, String> verdicts = new HashMap<>();

    /** Frees the session for a query. */
    @FunctionalInterface
    interface Pause {
        void run() throws SQLException;
    }

    Slice(Session session, Table table, Template where, Context context) throws SQLException {
        this.session = session;
        this.table = table;
        this.condition = SqlTemplate.single(where, session.syntax(), "replace");
        this.context = context;
        this.binder = session.dialect().statements(session, table, List.of(), context.conversion());
        String code = condition.text().replaceAll("'[^']*'", "''");
        for (TableColumn column : table.columns()) {
            if (Pattern.compile("(?iU)(?<!\\w)" + Pattern.quote(column.name()) + "(?!\\w)")
                    .matcher(code)
                    .find()) {
                mentioned.add(column);
            }
        }
    }

    /** The rows that are inside. */
    Batch keepInside(Fitter.Fitted fitted, Pause pause) throws SQLException {
        Batch batch = fitted.batch();
        List<List<@Nullable Object>> combinations = combinations(fitted);
        if (verdicts.size() > COMBINATIONS_KEPT) {
            verdicts.clear();
        }
        List<List<@Nullable Object>> unknown = combinations.stream()
                .filter(combination -> !verdicts.containsKey(combination))
                .distinct()
                .toList();
        for (int from = 0; from < unknown.size(); from += COMBINATIONS_AT_ONCE) {
            pause.run();
            judge(unknown.subList(from, Math.min(from + COMBINATIONS_AT_ONCE, unknown.size())));
        }
        IntStream.Builder inside = IntStream.builder();
        for (int row = 0; row < batch.size(); row++) {
            String verdict = requireNonNull(verdicts.get(combinations.get(row)));
            if (verdict.equals(INSIDE)) {
                inside.add(row);
            } else {
                String column = mentioned.size() == 1 ? mentioned.get(0).name() : null;
                context.reject(batch.row(row), "outside-slice", column, verdict);
            }
        }
        int[] kept = inside.build().toArray();
        return kept.length == batch.size() ? batch : batch.select(kept);
    }

    private List<List<@Nullable Object>> combinations(Fitter.Fitted fitted) {
        Rows rows = fitted.decoded();
        List<Column> values = new ArrayList<>();
        for (TableColumn column : mentioned) {
            int place = rows.columns().indexOf(column);
            if (place < 0 || rows.values().get(place).hasAbsent()) {
                throw new StageException(
                                "slice-unknown",
                                "`where` goes by the column \"" + column.name()
                                        + "\", for which the rows have no field")
                        .atOption("replace");
            }
            values.add(rows.values().get(place));
        }
        List<Column> bound = binder.toBind(Rows.of(List.copyOf(mentioned), values, rows.size()))
                .values();
        List<List<@Nullable Object>> combinations = new ArrayList<>(rows.size());
        for (int row = 0; row < rows.size(); row++) {
            List<@Nullable Object> combination = new ArrayList<>(bound.size());
            for (Column column : bound) {
                combination.add(column.get(row));
            }
            combinations.add(combination);
        }
        return combinations;
    }

    private void judge(List<List<@Nullable Object>> combinations) throws SQLException {
        Savepoint savepoint = session.connection().setSavepoint();
        try {
            Set<Integer> inside = inside(combinations);
            for (int index = 0; index < combinations.size(); index++) {
                verdicts.put(
                        combinations.get(index),
                        inside.contains(index) ? INSIDE : "the row is outside the slice that `replace` names");
            }
        } catch (SQLException e) {
            Refusal refusal = session.refusal(e);
            session.connection().rollback(savepoint);
            if (combinations.size() == 1) {
                verdicts.put(combinations.get(0), "`where` fails for the row: " + refusal.reason());
            } else {
                judge(combinations.subList(0, combinations.size() / 2));
                judge(combinations.subList(combinations.size() / 2, combinations.size()));
            }
        }
        session.dialect().release(session.connection(), savepoint);
    }

    /** The first part has no rows, and gives the columns their names, types and collations. */
    private Set<Integer> inside(List<List<@Nullable Object>> combinations) throws SQLException {
        SqlSyntax syntax = session.syntax();
        String place = syntax.quote("stagecoach place");
        String names = mentioned.stream()
                .map(column -> ", " + syntax.quote(column.name()))
                .collect(Collectors.joining());
        String values =
                mentioned.stream().map(column -> ", " + binder.typed(column)).collect(Collectors.joining());
        StringBuilder rows = new StringBuilder("SELECT " + place + " FROM (SELECT 0 AS " + place + names + " FROM "
                + syntax.quote(table.name()) + " WHERE 1 = 0");
        for (int index = 0; index < combinations.size(); index++) {
            rows.append(" UNION ALL SELECT ").append(index).append(values);
        }
        Sql query = condition.within(rows + ") " + syntax.quote(table.name().name()) + " WHERE (", ")");
        try (PreparedStatement statement = session.prepare(Sql.of(query.text()))) {
            int parameter = 1;
            for (List<@Nullable Object> combination : combinations) {
                for (int index = 0; index < mentioned.size(); index++) {
                    binder.bind(statement, parameter++, mentioned.get(index), combination.get(index));
                }
            }
            for (Object value : query.values()) {
                statement.setObject(parameter++, value);
            }
            return Set.copyOf(Session.all(statement.executeQuery(), row -> row.getInt(1)));
        }
    }
}
