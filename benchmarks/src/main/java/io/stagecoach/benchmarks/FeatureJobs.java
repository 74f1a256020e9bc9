package io.stagecoach.benchmarks;

import io.stagecoach.testservers.Database;
import java.nio.file.Path;

/** The DataX jobs of those {@link Features} that DataX has, which read the table {@code orders} or its file. */
record FeatureJobs(Databases databases, Path directory, String orders) {
    private static final String ALL_COLUMNS = "\"column\": [\"*\"], ";

    String tableToTable(String transformers) {
        return job(tableReader("postgresql", databases.postgresql()), transformers, tableWriter());
    }

    String queryToTable(String query) {
        Database database = databases.postgresql();
        String connection = "\"querySql\": [\"%s\"], \"jdbcUrl\": [\"%s\"]"
                .formatted(query.replace("ORDERS", orders), database.url());
        return job(plugin("postgresqlreader", login(database, connection)), "", tableWriter());
    }

    String mysqlToTable() {
        return job(tableReader("mysql", databases.mysql()), "", tableWriter());
    }

    String tableToMysql() {
        return job(tableReader("postgresql", databases.postgresql()), "", tableWriter("mysql", databases.mysql()));
    }

    String fileToTable(String compression) {
        String parameters = ALL_COLUMNS
                + "\"path\": [\"%s\"], \"fieldDelimiter\": \",\", \"skipHeader\": true, \"nullFormat\": \"\""
                        .formatted(directory.resolve(FeatureFixtures.fileName(orders, "csv", compression)))
                + (compression.isEmpty() ? "" : ", \"compress\": \"" + compression + "\"");
        return job(plugin("txtfilereader", parameters), "", tableWriter());
    }

    String tableToFile() {
        String parameters = """
                "path": "%s", "fileName": "out", "writeMode": "truncate", "nullFormat": "", "header": ["%s"]\
                """.formatted(
                directory.resolve(FeatureFixtures.OUTPUT), Layout.ORDERS.names().replace(", ", "\", \""));
        return job(tableReader("postgresql", databases.postgresql()), "", plugin("txtfilewriter", parameters));
    }

    private String tableReader(String kind, Database database) {
        String connection = "\"table\": [\"%s\"], \"jdbcUrl\": [\"%s\"]".formatted(orders, database.url());
        return plugin(kind + "reader", ALL_COLUMNS + login(database, connection));
    }

    private String tableWriter() {
        return tableWriter("postgresql", databases.postgresql());
    }

    private static String tableWriter(String kind, Database database) {
        String connection = "\"table\": [\"loaded\"], \"jdbcUrl\": \"%s\"".formatted(database.url());
        return plugin(kind + "writer", ALL_COLUMNS + login(database, connection));
    }

    private static String login(Database database, String connection) {
        return "\"username\": \"%s\", \"password\": \"%s\", \"connection\": [{%s}]"
                .formatted(database.user(), database.password(), connection);
    }

    private static String plugin(String name, String parameters) {
        return "{\"name\": \"" + name + "\", \"parameter\": {" + parameters + "}}";
    }

    private static String job(String reader, String transformers, String writer) {
        return """
                {"common": {"column": {"timeZone": "UTC"}},
                 "job": {"setting": {"errorLimit": {"record": 0}},
                         "content": [{"reader": %s, "transformer": [%s], "writer": %s}]}}
                """.formatted(reader, transformers, writer);
    }
}
