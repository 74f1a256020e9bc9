package io.stagecoach.jdbc.naming;

import io.stagecoach.api.StageException;
import io.stagecoach.jdbc.dialect.Catalog;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Finds the table that a {@code table} option names: as written first, then ignoring case. A dot ends the schema's
 * name, unless it is in quotes or only a table with that dot in its name exists.
 */
public final class TableFinder {
    public static final String DATASET = "${table}";

    private TableFinder() {}

    /** @param dataset what {@value #DATASET} stands for; it is never split at a dot */
    public static Table find(Session session, String option, String dataset) throws SQLException {
        return find(new Survey(session), option, dataset, "");
    }

    /** @param cure ends the message if there is no such table */
    public static Table find(Survey survey, String option, String dataset, String cure) throws SQLException {
        Session session = survey.session();
        List<TableName> readings = readings(option, dataset);
        Optional<Table> found = lookUp(survey, readings);
        if (found.isPresent()) {
            return found.get();
        }
        TableName wanted = readings.get(0);
        List<TableName> nearestFirst = new ArrayList<>(session.catalog().tables());
        nearestFirst.sort(Comparator.comparing(name -> !name.schema().equalsIgnoreCase(wanted.schema())));
        throw new StageException(
                        "table-missing",
                        "there is no table \"" + wanted + "\" in " + session.url() + "."
                                + Suggestion.among(wanted.name(), nearestFirst, TableName::name) + cure)
                .atOption("table");
    }

    /** Where a table that none of the readings finds is to be made. */
    public static TableName place(Survey survey, List<TableName> readings) throws SQLException {
        TableName wanted = readings.get(0);
        List<String> schemas = survey.schemas();
        if (schemas.equals(List.of(""))) {
            return readings.get(readings.size() - 1);
        }
        String schema = wanted.schema().isEmpty() ? survey.defaultSchema() : wanted.schema();
        List<String> alike = schemas.contains(schema)
                ? List.of(schema)
                : schemas.stream().filter(schema::equalsIgnoreCase).toList();
        if (alike.size() != 1) {
            throw new StageException(
                            "schema-missing",
                            (schema.isEmpty()
                                            ? "the connection has no default schema"
                                            : "there is no schema \"" + schema + '"')
                                    + " in which to create \"" + wanted.name() + "\"."
                                    + Suggestion.among(schema, schemas))
                    .atOption("table");
        }
        return new TableName(alike.get(0), wanted.name());
    }

    public static Optional<Table> lookUp(Survey survey, List<TableName> readings) throws SQLException {
        Catalog catalog = survey.catalog();
        for (TableName reading : readings) {
            Optional<Table> exact = catalog.find(reading);
            if (exact.isPresent()) {
                return exact;
            }
        }

        for (TableName reading : readings) {
            List<Table> alike = alike(catalog, reading, survey.namesakes(reading.name()));
            if (alike.size() > 1) {
                throw new StageException(
                                "table-ambiguous",
                                "\"" + reading + "\" could be any of "
                                        + alike.stream().map(Table::name).toList() + ". Write it in its own case.")
                        .atOption("table");
            }
            if (alike.size() == 1) {
                return Optional.of(alike.get(0));
            }
        }
        return Optional.empty();
    }

    private static List<Table> alike(Catalog catalog, TableName reading, List<TableName> namesakes)
            throws SQLException {
        List<Table> found = new ArrayList<>();
        for (TableName name : namesakes) {
            boolean anySchema = reading.schema().isEmpty();
            if (anySchema || name.schema().equalsIgnoreCase(reading.schema())) {
                catalog.find(anySchema ? new TableName("", name.name()) : name)
                        .filter(table -> table.name().equals(name))
                        .ifPresent(found::add);
            }
        }
        return found;
    }

    public static List<TableName> readings(String option, String dataset) {
        if (dataset.isEmpty() && option.contains(DATASET)) {
            throw new StageException(
                            "table-unnamed", DATASET + " has nothing to stand for: these rows come from no named table")
                    .atOption("table");
        }
        StringBuilder unquoted = new StringBuilder();
        int firstDot = -1;
        char quote = 0;
        for (int index = 0; index < option.length(); index++) {
            char next = option.charAt(index);
            if (quote == 0 && (next == '"' || next == '`')) {
                quote = next;
            } else if (next == quote && !option.startsWith(String.valueOf(quote), index + 1)) {
                quote = 0;
            } else {
                if (next == quote) {
                    index++;
                } else if (next == '.' && quote == 0 && firstDot < 0) {
                    firstDot = unquoted.length();
                }
                unquoted.append(next);
            }
        }
        TableName whole = new TableName("", unquoted.toString().replace(DATASET, dataset));
        if (firstDot < 0) {
            return List.of(whole);
        }
        return List.of(
                new TableName(
                        unquoted.substring(0, firstDot).replace(DATASET, dataset),
                        unquoted.substring(firstDot + 1).replace(DATASET, dataset)),
                whole);
    }
}
