package io.stagecoach.jdbc.source;

import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Template;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.SqlStates;
import io.stagecoach.jdbc.dialect.TableName;
import io.stagecoach.jdbc.naming.Suggestion;
import io.stagecoach.jdbc.template.SqlTemplate;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Builds the queries that a source's options stand for. */
final class Selection {
    private static final Pattern OFFSET = Pattern.compile("\\$\\{(?:OFFSET|offset)}");
    /** Until the cursor's type is known, one of these has to do for the offset. */
    private static final List<String> TRIAL_OFFSETS = List.of("0", "2001-01-01");

    private static final Pattern ROW_LIMIT =
            Pattern.compile("(?i)\\b(?:limit\\s+[^()]*|fetch\\s+(?:first|next)\\s[^()]*)\\z");

    private final Session session;
    private final SourceConfig config;
    private final @Nullable TableName table;
    private final String offset;

    /** @param table null for the {@code query} */
    Selection(Session session, SourceConfig config, @Nullable TableName table) {
        this(session, config, table, config.initialOffset().orElse(TRIAL_OFFSETS.get(0)));
    }

    private Selection(Session session, SourceConfig config, @Nullable TableName table, String offset) {
        this.session = session;
        this.config = config;
        this.table = table;
        this.offset = offset;
    }

    /** Whether the query refers to the offset. */
    static boolean usesOffset(Optional<Template> query) {
        return query.isPresent()
                && query.get().texts().stream()
                        .anyMatch(text -> OFFSET.matcher(text).find());
    }

    /** This selection, with a value for the offset in its query. */
    Selection from(String value) {
        return new Selection(session, config, table, value);
    }

    /** All of the fields of the {@code query}, once it and the {@code where} have been checked. */
    Schema describeQuery() throws SQLException {
        if (!config.incremental().isEmpty()
                && ROW_LIMIT.matcher(userQuery().text()).find()) {
            throw new StageException(
                            "bad-sql",
                            "an incremental query can't limit its rows: that would lose those that tie at the limit."
                                    + " Leave the limit out; rows are streamed and committed as they come")
                    .atOption("query");
        }
        Schema all;
        try {
            all = session.catalog().describe(userQuery());
        } catch (SQLException e) {
            if (usesOffset(config.query())
                    && config.initialOffset().isEmpty()
                    && offset.equals(TRIAL_OFFSETS.get(0))
                    && SqlStates.isIn(e, SqlStates.BAD_DATA)) {
                session.rollback();
                return from(TRIAL_OFFSETS.get(1)).describeQuery();
            }
            throw session.failure("the query can't be run", "query", e);
        } catch (StageException e) {
            throw e.atOption("query");
        }
        if (all.size() == 0) {
            throw new StageException("bad-sql", "the query returns no columns").atOption("query");
        }
        checkWhere(all);
        return all;
    }

    void checkWhere(Schema all) {
        try {
            if (config.where().isPresent()) {
                session.catalog().describe(rows(chosen(all), List.of()));
            }
        } catch (SQLException e) {
            throw session.failure("`where` can't be used", "where", e);
        }
    }

    /** The fields of the {@code select} list, once it and the {@code where} have been checked. */
    Schema describeSelect() {
        try {
            return session.catalog().describe(rows(Schema.UNKNOWN, List.of()));
        } catch (SQLException e) {
            throw session.failure("the rows of " + table + " can't be selected", "select", e);
        }
    }

    /** The fields that are read, of all that there are. */
    Schema chosen(Schema all) {
        Schema schema = config.columns().isEmpty() ? all : Schema.of(fields(all, config.columns(), "columns"));
        if (!config.keys().isEmpty()) {
            return schema.withKey(
                    Schema.of(fields(schema, config.keys(), "keys")).names());
        }
        return schema.names().containsAll(all.key()) ? schema.withKey(all.key()) : schema;
    }

    /** The fields that an option names. */
    List<Field> fields(Schema all, List<String> names, String option) {
        List<Field> fields = new ArrayList<>();
        for (String name : names) {
            int index = all.indexOf(name);
            if (index < 0) {
                throw new StageException(
                                "column-missing",
                                (table == null ? "the query" : "table " + table) + " has no column \"" + name + "\""
                                        + (option.equals("columns")
                                                        || config.columns().isEmpty()
                                                ? "."
                                                : " among `columns`.")
                                        + Suggestion.among(name, all.names()))
                        .atOption(option);
            }
            fields.add(all.field(index));
        }
        return fields;
    }

    /** The query for some fields of the rows that meet the conditions. */
    Sql rows(Schema fields, List<Sql> conditions) throws SQLException {
        if (config.select().isPresent()) {
            Sql list = SqlTemplate.single(config.select().get(), session.syntax(), "select");
            return select(list, from(), conditions);
        }
        return columns(fields, conditions);
    }

    /** The same for columns, whatever the {@code select} list makes of them. */
    Sql columns(Schema fields, List<Sql> conditions) throws SQLException {
        if (table == null && conditions.isEmpty() && config.incremental().isEmpty()) {
            Sql ordered = session.dialect().keepingOrder(session, userQuery());
            return config.columns().isEmpty() && config.where().isEmpty()
                    ? ordered
                    : select(Sql.of(session.syntax().quoteAll(fields.names())), ordered, conditions);
        }
        return select(session.syntax().quoteAll(fields.names()), conditions);
    }

    /** The query for an expression over the rows that meet the conditions. */
    Sql select(String what, List<Sql> conditions) throws SQLException {
        return select(Sql.of(what), from(), conditions);
    }

    private Sql from() throws SQLException {
        return table == null ? userQuery() : Sql.of(session.syntax().quote(table));
    }

    private Sql select(Sql what, Sql from, List<Sql> conditions) throws SQLException {
        Sql query = what.within("SELECT ", " FROM ").then(table == null ? from.within("(", ") q") : from);
        List<Sql> all = new ArrayList<>(conditions);
        if (config.where().isPresent()) {
            all.add(0, SqlTemplate.single(config.where().get(), session.syntax(), "where"));
        }
        for (int index = 0; index < all.size(); index++) {
            query = query.then(all.get(index).within(index == 0 ? " WHERE (" : " AND (", ")"));
        }
        return query;
    }

    /** The offset joins the template's values, so it is bound or escaped as they are. */
    private Sql userQuery() throws SQLException {
        Template query = config.query().orElseThrow();
        List<String> texts = new ArrayList<>();
        List<String> values = new ArrayList<>();
        for (int index = 0; index < query.texts().size(); index++) {
            List<String> parts = List.of(OFFSET.split(query.texts().get(index), -1));
            texts.addAll(parts);
            values.addAll(Collections.nCopies(parts.size() - 1, offset));
            if (index < query.values().size()) {
                values.add(query.values().get(index));
            }
        }
        return SqlTemplate.single(new Template(texts, values), session.syntax(), "query");
    }
}
