package io.stagecoach.jdbc.naming;

import io.stagecoach.jdbc.dialect.Catalog;
import io.stagecoach.jdbc.dialect.Definitions;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a session learns of its database while it goes through a run's tables, so that it asks once and not for each.
 * The user's SQL may change any of it, so a new survey follows that.
 */
public final class Survey {
    private final Session session;
    private final Catalog catalog;
    private final Definitions definitions;
    private @Nullable Map<String, List<TableName>> tablesByName;
    private @Nullable List<String> schemas;
    private @Nullable String defaultSchema;
    private boolean metMissingTable;

    /** The tables that were there, by the option that names them and their dataset. */
    private final Map<List<String>, Table> located = new HashMap<>();

    public Survey(Session session) {
        this.session = session;
        this.catalog = session.catalog();
        this.definitions = session.dialect().definitions(session);
    }

    /** Starts afresh, but for the tables that this one has located. */
    public Survey ofLocated() {
        Survey next = new Survey(session);
        next.located.putAll(located);
        return next;
    }

    public void noteLocated(String option, String dataset, Table table) {
        located.put(List.of(option, dataset), table);
    }

    /** A load's table as it was located. The load may change it, so it is given once. */
    public Optional<Table> takeLocated(String option, String dataset) {
        return Optional.ofNullable(located.remove(List.of(option, dataset)));
    }

    public Session session() {
        return session;
    }

    public Catalog catalog() {
        return catalog;
    }

    public Definitions definitions() {
        return definitions;
    }

    List<String> schemas() throws SQLException {
        if (schemas == null) {
            schemas = definitions.schemas();
        }
        return schemas;
    }

    String defaultSchema() throws SQLException {
        if (defaultSchema == null) {
            defaultSchema = definitions.defaultSchema();
        }
        return defaultSchema;
    }

    /** The tables of this name in any schema and any case. */
    List<TableName> namesakes(String name) throws SQLException {
        if (tablesByName == null) {
            List<TableName> all = catalog.tables();
            tablesByName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            all.forEach(this::add);
        }
        return tablesByName.getOrDefault(name, List.of());
    }

    /** Whether no table has any of the names. The list of tables pays only from the second that is missing. */
    public boolean rulesOut(List<TableName> names) throws SQLException {
        for (TableName name : names) {
            if (!metMissingTable || !namesakes(name.name()).isEmpty()) {
                return false;
            }
        }
        return true;
    }

    public void noteMissingTable() {
        metMissingTable = true;
    }

    /** Takes note of a table that exists, or has just been made. */
    public void add(TableName table) {
        if (tablesByName != null) {
            tablesByName
                    .computeIfAbsent(table.name(), name -> new ArrayList<>())
                    .add(table);
        }
    }
}
