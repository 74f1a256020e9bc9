package io.stagecoach.jdbc.source;

import io.stagecoach.api.Conversion;
import io.stagecoach.api.Dataset;
import io.stagecoach.api.Field;
import io.stagecoach.api.RetryableException;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.jdbc.connect.Connector;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableName;
import io.stagecoach.jdbc.naming.TableFinder;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A table or the query, as a source's run instance found it.
 *
 * @param table null for the query
 * @param all every field that it has
 * @param parents the datasets that its foreign keys point at
 */
record Relation(@Nullable Table table, Schema all, Dataset dataset, List<String> parents) {
    /** What a source's options name, by the names of their datasets. */
    static Map<String, Relation> describe(Session session, SourceConfig config, Conversion conversion)
            throws SQLException {
        Map<String, Relation> found = new LinkedHashMap<>();
        if (config.query().isPresent()) {
            Selection selection = new Selection(session, config, null);
            Schema all = selection.describeQuery();
            found.put("", new Relation(null, all, new Dataset("", selection.chosen(all)), List.of()));
        } else if (config.table().isPresent()) {
            Table table = TableFinder.find(session, config.table().get(), "");
            found.put(table.name().name(), of(session, config, table.name().name(), table, List.of()));
        } else {
            Map<TableName, String> datasets = new HashMap<>();
            for (Map.Entry<String, TableChoice.Chosen> entry :
                    TableChoice.find(session, config.tables(), config.exclude()).entrySet()) {
                Table table = entry.getValue().table();
                List<String> parents = entry.getValue().parents().stream()
                        .map(datasets::get)
                        .filter(Objects::nonNull)
                        .toList();
                datasets.put(table.name(), entry.getKey());
                found.put(entry.getKey(), of(session, config, entry.getKey(), table, parents));
            }
        }
        for (Relation relation : found.values()) {
            Selection selection = new Selection(session, config, relation.name());
            if (config.splitBy().isPresent()) {
                relation.requireOrder(
                        selection.fields(relation.all, List.of(config.splitBy().get()), "splitBy"), "splitBy");
            }
            if (!config.incremental().isEmpty()) {
                Schema schema = relation.dataset.schema();
                relation.requireOrder(selection.fields(schema, config.incremental(), "incremental"), "incremental");
                new Cursor(config, schema, conversion).checkInitialOffset();
            }
        }
        return found;
    }

    /** Whether `tables` now stands for one that is not among these. Not if that can't be told at the moment. */
    static boolean hasNewTables(SessionPool pool, SourceConfig config, Collection<Relation> known) throws SQLException {
        Connector connector = pool.takeIfFree().orElse(null);
        if (connector == null) {
            return false;
        }
        try {
            Set<TableName> chosen =
                    new HashSet<>(TableChoice.choose(connector.session(), config.tables(), config.exclude())
                            .keySet());
            known.forEach(relation -> chosen.remove(relation.name()));
            pool.giveBack(connector, null);
            return !chosen.isEmpty();
        } catch (SQLException | RetryableException | StageException e) {
            // An outage, or a table that is gone, is for the lanes to meet.
            pool.discard(connector);
            return false;
        }
    }

    private static Relation of(Session session, SourceConfig config, String name, Table table, List<String> parents)
            throws SQLException {
        Selection selection = new Selection(session, config, table.name());
        Schema all = table.schema();
        if (config.select().isPresent()) {
            return new Relation(table, all, new Dataset(name, selection.describeSelect()), parents);
        }
        selection.checkWhere(all);
        Schema schema = selection.chosen(all);
        if (!config.incremental().isEmpty()) {
            schema = schema.withKey(key(session, table, schema));
        }
        return new Relation(table, all, new Dataset(name, schema), parents);
    }

    /** The schema's key, else the shortest unique one that has no NULLs. */
    private static List<String> key(Session session, @Nullable Table table, Schema schema) throws SQLException {
        if (table == null || !schema.key().isEmpty()) {
            return schema.key();
        }
        return session.dialect().reading(session).uniqueKeys(table.name()).stream()
                .filter(key -> schema.names().containsAll(key) && hasNoNulls(schema, key))
                .min(Comparator.comparing(List::size))
                .orElse(List.of());
    }

    private static boolean hasNoNulls(Schema schema, List<String> names) {
        return names.stream()
                .noneMatch(name -> schema.field(schema.indexOf(name)).nullable());
    }

    @Nullable
    TableName name() {
        return table == null ? null : table.name();
    }

    /** How many rows it has, as far as the catalog knows. */
    long estimatedRows() {
        return table == null ? 0 : Math.max(0, table.estimatedRows());
    }

    /** A key along which it can be read and resumed; none if there is no such key. */
    List<String> orderedKey(Session session) throws SQLException {
        return ordered(key(session, table, dataset.schema()));
    }

    /** The key, if the table can be read and resumed along it. */
    List<String> ordered(List<String> key) {
        return hasNoNulls(all, key) && key.stream().allMatch(name -> hasOrder(all.field(all.indexOf(name))))
                ? key
                : List.of();
    }

    /** MySQL sorts an enum or a set by its number, but compares it as text. */
    private boolean hasOrder(Field field) {
        String declared = table == null
                ? ""
                : table.columns().get(all.indexOf(field.name())).declared();
        return Ordering.suits(field.type()) && !declared.startsWith("enum(") && !declared.startsWith("set(");
    }

    private void requireOrder(List<Field> fields, String option) {
        for (Field field : fields) {
            if (!hasOrder(field)) {
                throw new StageException(
                                "bad-column",
                                "rows can't be read in the order of \"" + field.name() + "\" (" + field.type()
                                        + "). Name a column of numbers, dates, timestamps or plain text.")
                        .atOption(option);
            }
        }
    }
}
