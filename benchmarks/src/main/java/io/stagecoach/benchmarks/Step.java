package io.stagecoach.benchmarks;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** An everyday step between two tables, with the SQL that gives the same result. {@code %1$s} is the table of orders. */
enum Step {
    LOOKUP(
            "SELECT DISTINCT customer_id AS customer, md5(customer_id::text) AS city FROM %1$s",
            "SELECT o.*, city FROM %1$s o LEFT JOIN %2$s ON customer = customer_id"),
    JOIN(
            "SELECT name AS reference, left(md5(name), 8) AS payment FROM %1$s ORDER BY md5(name)",
            "SELECT * FROM %1$s JOIN %2$s ON reference = name"),
    DIFF(
            "SELECT CASE WHEN id %% 100 = 1 THEN -id ELSE id END AS id, customer_id,"
                    + " CASE WHEN id %% 10 = 0 THEN 'lost' ELSE status END AS status,"
                    + " amount, ratio, ok, created_at, ship_date, name, note FROM %1$s ORDER BY name",
            "SELECT *, CASE WHEN id %% 100 = 1 THEN 'new' WHEN id %% 10 = 0 THEN 'changed' ELSE 'identical' END AS flag"
                    + " FROM %1$s UNION ALL SELECT *, 'deleted' FROM %2$s WHERE id < 0"),
    GROUP(
            "",
            "SELECT customer_id, count(name) AS orders, sum(amount)::numeric(18,2) AS total,"
                    + " max(name COLLATE \"C\") AS last_name FROM %1$s GROUP BY 1"),
    SORT("", "SELECT *, row_number() OVER (ORDER BY name COLLATE \"C\") AS place FROM %1$s"),
    JAVASCRIPT("", "SELECT *, customer_id * 2 + 100 AS score, status || '-' || name AS label FROM %1$s");

    private final String side;
    private final String result;

    /** @param side a query for the second input, {@code %2$s}; empty if there is none */
    Step(String side, String result) {
        this.side = side;
        this.result = result;
    }

    String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean hasSide() {
        return !side.isEmpty();
    }

    String sideTable(String orders) {
        return orders + "_" + id();
    }

    String createSide(String orders) {
        return "CREATE TABLE " + sideTable(orders) + " AS " + side.formatted(orders);
    }

    String result(String orders) {
        return result.formatted(orders, sideTable(orders));
    }

    /** A sort's target numbers the rows as they come. */
    List<String> createTarget(String target, String orders) {
        String create = "CREATE TABLE " + target + " AS " + result(orders) + " WITH NO DATA";
        return this == SORT
                ? List.of(create, "ALTER TABLE " + target + " DROP place, ADD place bigserial", "CHECKPOINT")
                : List.of(create, "CHECKPOINT");
    }

    /** The fields of the main input. */
    List<String> read() {
        return this == GROUP ? List.of("customer_id", "amount", "name") : orderFields();
    }

    List<String> readFromSide() {
        return switch (this) {
            case LOOKUP -> List.of("customer", "city");
            case JOIN -> List.of("reference", "payment");
            case DIFF -> orderFields();
            case GROUP, SORT, JAVASCRIPT -> List.of();
        };
    }

    List<String> written() {
        return switch (this) {
            case LOOKUP -> orderFields("city");
            case JOIN -> orderFields("reference", "payment");
            case DIFF -> orderFields("flag");
            case GROUP -> List.of("customer_id", "orders", "total", "last_name");
            case SORT -> orderFields();
            case JAVASCRIPT -> orderFields("score", "label");
        };
    }

    /** Whether the step computes with the field, which Hop then can't read as text. */
    boolean computesWith(String field) {
        return (this == GROUP && field.equals("amount")) || (this == JAVASCRIPT && field.equals("customer_id"));
    }

    private static List<String> orderFields(String... more) {
        return Stream.concat(Layout.ORDERS.columns().stream().map(Layout.Column::name), Stream.of(more))
                .toList();
    }
}
