package io.stagecoach.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Delivery on PostgreSQL and on Greenplum. */
public abstract class PostgresDeliverySuite extends DeliverySuite {
    @Override
    protected String newRole() {
        String role = "loader_" + UUID.randomUUID().toString().substring(0, 8);
        db.execute("CREATE USER " + role + " PASSWORD 'secret-word'", "REVOKE CREATE ON SCHEMA public FROM PUBLIC");
        return role;
    }

    @Override
    protected void dropRole(String role) {
        db.execute("REVOKE ALL ON ALL TABLES IN SCHEMA public FROM " + role, "DROP USER " + role);
    }

    @Override
    protected String recreatedCode() {
        return "target-recreated";
    }

    @Test
    void oneKeyGoesToOneWriterHoweverItIsSpelled() {
        db.execute("CREATE TABLE spelled (id int PRIMARY KEY)");
        Map<String, Object> source = GivenRows.of(number -> number > 1
                ? null
                : GivenRows.batch(
                        "id",
                        IntStream.range(0, 40)
                                .mapToObj(id -> number == 0 ? (Object) id : "0" + id)
                                .toArray()));
        Tolerated result = tolerate(source, writers(3, "spelled"));
        assertThat(result.errors("id")).hasSize(40).allMatch(id -> id.startsWith("0"));
        assertThat(tally("spelled")).isEqualTo("40|40");
    }
}
