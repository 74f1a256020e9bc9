package io.stagecoach.greenplum;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.jdbc.PostgresCreateSuite;
import io.stagecoach.jdbc.TestDatabase;
import io.stagecoach.testservers.Servers;
import java.util.List;
import org.junit.jupiter.api.Test;

class GreenplumCreateTest extends PostgresCreateSuite {
    @Override
    protected TestDatabase newDatabase() {
        return TestDatabase.on(Servers.greenplum());
    }

    private String distribution(String table, Object... options) {
        succeed(given("a,b", 1, 2), creating(table, options));
        return rows("SELECT pg_get_table_distributedby('" + table + "'::regclass)")
                .get(0);
    }

    @Test
    void tableIsSpreadByTheOptionElseItsKeyElseRandomly() {
        assertThat(distribution("by_option", "distributedBy", "b")).isEqualTo("DISTRIBUTED BY (b)");
        assertThat(distribution("by_key", "keys", List.of("b", "a"))).isEqualTo("DISTRIBUTED BY (b, a)");
        assertThat(distribution("by_part", "keys", List.of("a", "b"), "distributedBy", "b"))
                .isEqualTo("DISTRIBUTED BY (b)");
        assertThat(distribution("by_chance")).isEqualTo("DISTRIBUTED RANDOMLY");
        assertThat(fail(given("a,b", 1, 2), creating("by_other", "keys", "a", "distributedBy", "b")))
                .contains("only by columns of its key");
    }
}
