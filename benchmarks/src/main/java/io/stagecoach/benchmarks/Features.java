package io.stagecoach.benchmarks;

import java.util.List;
import java.util.stream.Stream;

/** The list of {@link Feature}s. In their text, {@code ORDERS} is the usual table and {@code SIDE} a second input. */
final class Features {
    private static final String ALL = "SELECT * FROM ORDERS";
    private static final String CITIES =
            "SELECT DISTINCT customer_id AS customer, md5(customer_id::text) AS city FROM ORDERS";
    private static final String WITH_CITY = "SELECT o.*, city FROM ORDERS o LEFT JOIN SIDE ON customer = customer_id";
    private static final String SCORED = Step.JAVASCRIPT.result("ORDERS");
    private static final String SCORE_TYPES = "fields: {score: integer, label: text}";
    private static final String ASSIGNMENTS =
            "(customer_id, status, amount, ratio, ok, created_at, ship_date, name, note)"
                    + " = (n.customer_id, n.status, n.amount, n.ratio, n.ok, n.created_at, n.ship_date, n.name, n.note)";

    private Features() {}

    static List<Feature> all() {
        return Stream.of(databases(), files(), rowSteps(), combiningSteps(), scripts())
                .flatMap(List::stream)
                .toList();
    }

    private static List<Feature> databases() {
        return List.of(
                new Feature("table", at -> at.steps("", ALL).withJob(at.jobs().tableToTable(""))),
                new Feature(
                        "query",
                        at -> at.reading("query: " + ALL).withJob(at.jobs().queryToTable(ALL))),
                new Feature("incremental", at -> at.reading("table: ORDERS, incremental: [id]")),
                new Feature("from-mysql", at -> at.fromMysql().withJob(at.jobs().mysqlToTable())),
                new Feature("to-mysql", 4, at -> at.toMysql().withJob(at.jobs().tableToMysql())),
                new Feature("create", FeatureFixtures::create),
                new Feature(
                        "replace",
                        4,
                        at -> at.changes("replace: {}", "TABLE n", "DELETE FROM loaded", "INSERT INTO loaded TABLE n")),
                new Feature(
                        "upsert",
                        4,
                        at -> at.changes(
                                "operation: upsert",
                                "TABLE n UNION ALL SELECT * FROM old WHERE NOT EXISTS (SELECT FROM n WHERE n.id = old.id)",
                                "INSERT INTO loaded TABLE n ON CONFLICT (id) DO UPDATE SET "
                                        + ASSIGNMENTS.replace("n.", "excluded."))),
                new Feature(
                        "update",
                        4,
                        at -> at.changes(
                                "operation: update",
                                "TABLE n UNION ALL SELECT * FROM old WHERE NOT EXISTS (SELECT FROM n WHERE n.id = old.id)",
                                "UPDATE loaded SET " + ASSIGNMENTS + " FROM n WHERE loaded.id = n.id")),
                new Feature(
                        "delete",
                        4,
                        at -> at.changes(
                                "operation: delete",
                                "SELECT * FROM old WHERE NOT EXISTS (SELECT FROM n WHERE n.id = old.id)",
                                "DELETE FROM loaded USING n WHERE loaded.id = n.id")));
    }

    private static List<Feature> files() {
        return List.of(
                new Feature(
                        "from-csv",
                        at -> at.fromFile("csv", "").withJob(at.jobs().fileToTable(""))),
                new Feature(
                        "from-gzip",
                        at -> at.fromFile("csv", "gzip").withJob(at.jobs().fileToTable("gzip"))),
                new Feature("from-bzip2", 10, at -> at.fromFile("csv", "bzip2")),
                new Feature("from-jsonl", at -> at.fromFile("jsonl", "")),
                new Feature("from-json", at -> at.fromFile("json", "")),
                new Feature(
                        "to-csv", at -> at.toFile("csv", "").withJob(at.jobs().tableToFile())),
                new Feature("to-gzip", 4, at -> at.toFile("csv", "gzip")),
                new Feature("to-bzip2", 10, at -> at.toFile("csv", "bzip2")),
                new Feature("to-jsonl", at -> at.toFile("jsonl", "")),
                new Feature("to-json", at -> at.toFile("json", "")));
    }

    private static List<Feature> rowSteps() {
        return List.of(
                new Feature(
                        "filter",
                        at -> at.steps(
                                "{type: filter, where: amount > 1000 and ok}", ALL + " WHERE amount > 1000 AND ok")),
                new Feature(
                        "switch",
                        at -> at.steps(
                                "{id: by, type: switch, field: status, cases: {open: [new, paid]}, otherwise: closed,"
                                        + " discard: [closed]}\n{type: select, input: by.open, drop: [note]}",
                                "SELECT id, customer_id, status, amount, ratio, ok, created_at, ship_date, name FROM ORDERS"
                                        + " WHERE status IN ('new', 'paid')")),
                new Feature(
                        "compute",
                        at -> at.steps(
                                "{type: compute, fields: {score: customer_id * 2 + 100, label: status || '-' || name}}",
                                SCORED)),
                new Feature(
                        "select",
                        at -> at.steps(
                                "{type: select, keep: [id, amount, ship_date], cast: {id: text, amount: double}}",
                                "SELECT id::text, amount::float8, ship_date FROM ORDERS")),
                new Feature(
                        "regex",
                        at -> at.steps(
                                "{type: regex, field: name, pattern: '(\\d*)(.*)', captures: {digits: text, rest: text}}",
                                "SELECT *, true AS matched, left(name, -length(ltrim(name, '0123456789') || 'x') + 1)"
                                        + " || CASE WHEN ltrim(name, '0123456789') = '' THEN name ELSE '' END AS digits,"
                                        + " ltrim(name, '0123456789') AS rest FROM ORDERS")),
                new Feature(
                        "explode",
                        at -> at.steps(
                                "{type: explode, field: name, separator: a, into: part}",
                                "SELECT o.*, part FROM ORDERS o, unnest(string_to_array(name, 'a')) AS part")),
                new Feature("throttle", at -> at.steps("{type: throttle, rowsPerSecond: 1000000000}", ALL)),
                new Feature("generator", FeatureFixtures::generator),
                new Feature(
                        "jdbc-lookup",
                        at -> at.steps(
                                "{type: jdbc-lookup, connection: postgresql, table: SIDE, keys: {customer_id: customer},"
                                        + " fields: [city]}",
                                at.indexedSide("cities", CITIES, "customer"),
                                WITH_CITY)),
                new Feature("sql", 10, FeatureFixtures::statementForEachRow));
    }

    private static List<Feature> combiningSteps() {
        return List.of(
                new Feature(
                        "distinct",
                        at -> at.steps(
                                "{type: distinct, keys: [name]}",
                                "SELECT DISTINCT ON (name COLLATE \"C\") * FROM ORDERS")),
                new Feature("sort", at -> at.steps("{type: sort, keys: [name]}", ALL + " ORDER BY name COLLATE \"C\"")),
                new Feature(
                        "group",
                        at -> at.steps(
                                "{type: group, keys: [customer_id], aggregates: {orders: count(name), total: sum(amount),"
                                        + " last_name: max(name)}}",
                                Step.GROUP.result("ORDERS"))),
                new Feature(
                        "lookup",
                        at -> at.withSide("lookup, keys: {customer_id: customer}, fields: [city]", Step.LOOKUP)),
                new Feature("join", at -> at.withSide("join, keys: {name: reference}", Step.JOIN)),
                new Feature("diff", at -> at.withSide("diff, keys: [id]", Step.DIFF)),
                new Feature("fuzzy-match", 200, FeatureFixtures::fuzzyMatch));
    }

    private static List<Feature> scripts() {
        return List.of(
                new Feature(
                        "javascript",
                        at -> at.steps(
                                "{type: javascript, script: \"var score = customer_id * 2 + 100;"
                                        + " var label = status + '-' + name;\"}",
                                SCORED)),
                new Feature(
                        "java",
                        at -> at.steps(
                                "{type: java, " + SCORE_TYPES + ", script: 'out.add(row).set(\"score\","
                                        + " row.getLong(\"customer_id\") * 2 + 100).set(\"label\","
                                        + " row.getString(\"status\") + \"-\" + row.getString(\"name\"));'}",
                                SCORED)),
                new Feature(
                        "groovy",
                        at -> at.steps(
                                "{type: groovy, " + SCORE_TYPES + ", script: \"out.add(row).set('score',"
                                        + " row.customer_id * 2 + 100).set('label', row.status + '-' + row.name)\"}",
                                SCORED)),
                new Feature(
                        "dx-steps",
                        at -> at.steps("""
                                        {type: dx-filter, columnIndex: 1, operator: '<', value: '1000'}
                                        {type: dx-pad, columnIndex: 2, length: 10, filling: '.'}
                                        {type: dx-substr, columnIndex: 8, start: 2, length: 12}
                                        {type: dx-digest, columnIndex: 8, algorithm: md5}
                                        {type: dx-replace, columnIndex: 9, start: 4, length: 8, replacement: '****'}""", Fixtures.transformed("ORDERS"))
                                .withJob(at.jobs().tableToTable("""
                                        {"name": "dx_filter", "parameter": {"columnIndex": 1, "paras": ["<", "1000"]}},
                                        {"name": "dx_pad", "parameter": {"columnIndex": 2, "paras": ["r", "10", "."]}},
                                        {"name": "dx_substr", "parameter": {"columnIndex": 8, "paras": ["2", "12"]}},
                                        {"name": "dx_digest", "parameter": {"columnIndex": 8, "paras": ["md5", "toLowerCase"]}},
                                        {"name": "dx_replace", "parameter": {"columnIndex": 9, "paras": ["4", "8", "****"]}}"""))),
                new Feature("dx-groovy", at -> {
                    String code =
                            "record.setColumn(8, new StringColumn(record.getColumn(8).asString().toUpperCase())); return record";
                    return at.steps(
                                    "{type: dx-groovy, script: '" + code + "'}",
                                    "SELECT id, customer_id, status, amount, ratio, ok, created_at, ship_date,"
                                            + " upper(name) AS name, note FROM ORDERS")
                            .withJob(at.jobs()
                                    .tableToTable(
                                            "{\"name\": \"dx_groovy\", \"parameter\": {\"code\": \"" + code + "\"}}"));
                }));
    }
}
