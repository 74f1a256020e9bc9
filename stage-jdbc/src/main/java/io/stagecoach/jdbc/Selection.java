package io.stagecoach.jdbc;

import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.SqlSyntax;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Builds the query that a source's options stand for. */
final class Selection {
    private final Session session;
    private final JdbcSource.Config config;

    Selection(Session session, JdbcSource.Config config) {
        this.session = session;
        this.config = config;
    }

    /** The fields that are read from the table. */
    Schema describe(Table table) throws SQLException {
        Schema schema = chosen(table.schema(), "table " + table.name());
        checkWhere(table.name(), schema);
        return schema;
    }

    /** The fields that are read from the {@code query}. */
    Schema describeQuery() throws SQLException {
        Schema all;
        try {
            all = session.catalog().describe(userQuery());
        } catch (SQLException e) {
            throw session.failure("the query can't be run", "query", e);
        } catch (StageException e) {
            throw e.atOption("query");
        }
        if (all.size() == 0) {
            throw new StageException("bad-sql", "the query returns no columns").atOption("query");
        }
        Schema schema = chosen(all, "the query");
        checkWhere(null, schema);
        return schema;
    }

    /**
     * The query for all of the rows.
     *
     * @param table null for the {@code query}
     */
    Sql query(@Nullable TableName table, Schema schema) throws SQLException {
        SqlSyntax syntax = session.syntax();
        String select = "SELECT " + syntax.quoteAll(schema.names()) + " FROM ";
        Sql query = table == null
                ? session.dialect().keepingOrder(session, userQuery())
                : Sql.of(select + syntax.quote(table));
        if (table == null && (!config.columns().isEmpty() || config.where().isPresent())) {
            query = query.within(select + "(", ") q");
        }
        return config.where().isEmpty()
                ? query
                : query.then(SqlTemplate.single(config.where().get(), syntax, "where")
                        .within(" WHERE (", ")"));
    }

    /** The query for a table's rows in the order of a whole-number key, from the first after the given value. */
    Sql queryAlong(TableName table, Schema schema, String key, OptionalLong after) throws SQLException {
        String column = session.syntax().quote(key);
        String condition = after.isEmpty()
                ? ""
                : (config.where().isEmpty() ? " WHERE " : " AND ") + column + " > " + after.getAsLong();
        return session.dialect()
                .keepingOrder(session, query(table, schema).then(Sql.of(condition + " ORDER BY " + column)));
    }

    private Sql userQuery() throws SQLException {
        return SqlTemplate.single(config.query().orElseThrow(), session.syntax(), "query");
    }

    private void checkWhere(@Nullable TableName table, Schema schema) {
        try {
            if (config.where().isPresent()) {
                session.catalog().describe(query(table, schema));
            }
        } catch (SQLException e) {
            throw session.failure("`where` can't be used", "where", e);
        }
    }

    private Schema chosen(Schema all, String owner) {
        if (config.columns().isEmpty()) {
            return all;
        }
        List<Field> fields = new ArrayList<>();
        for (String name : config.columns()) {
            int index = all.indexOf(name);
            if (index < 0) {
                throw new StageException(
                                "column-missing",
                                owner + " has no column \"" + name + "\"." + Suggestion.among(name, all.names()))
                        .atOption("columns");
            }
            fields.add(all.field(index));
        }
        Schema schema = Schema.of(fields);
        return schema.names().containsAll(all.key()) ? schema.withKey(all.key()) : schema;
    }
}
