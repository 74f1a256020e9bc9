package io.stagecoach.greenplum.retrieve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import io.stagecoach.testservers.Database;
import io.stagecoach.testservers.Servers;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** PostgreSQL's FETCH speaks as a segment's RETRIEVE does. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class WireReaderTest {
    private static final Schema SCHEMA = Schema.of(Field.of("n", Type.INTEGER), Field.of("s", Type.TEXT));

    private final Database database = Servers.postgres().newDatabase();

    @AfterAll
    void drop() {
        database.close();
    }

    private List<Batch> fetch(String query) throws SQLException {
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.execute("DECLARE c CURSOR FOR " + query);
            WireReader reader = new WireReader(connection, "FETCH 10 FROM c", 10, SCHEMA);
            List<Batch> batches = new ArrayList<>();
            for (Batch batch = reader.read(7); batch != null; batch = reader.read(7)) {
                batches.add(batch);
            }
            return batches;
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 9, 10, 11, 30})
    void everyRowComesHoweverTheLastStatementEnds(int count) throws SQLException {
        List<String> rows = new ArrayList<>();
        fetch("SELECT n, 'é' || NULLIF(n, 2) FROM generate_series(1, " + count + ") n")
                .forEach(batch -> batch.forEach(row -> rows.add(row.getLong("n") + "|" + row.get("s"))));
        assertThat(rows)
                .isEqualTo(LongStream.rangeClosed(1, count)
                        .mapToObj(n -> n + "|" + (n == 2 ? null : "é" + n))
                        .toList());
    }

    @Test
    void wideRowsOfOneStatementComeInSmallBatches() throws SQLException {
        assertThat(fetch("SELECT n, repeat('x', " + Batch.FULL_BYTES + ") FROM generate_series(1, 5) n"))
                .hasSize(5);
    }

    @Test
    void failureHalfwayIsNotTheEnd() {
        assertThatThrownBy(() -> fetch("SELECT 1 / (25 - n), 'a'::text FROM generate_series(1, 30) n"))
                .hasMessageContaining("division by zero");
        assertThatThrownBy(() -> fetch("SELECT n, CASE n WHEN 25 THEN pg_terminate_backend(pg_backend_pid())::text END"
                        + " FROM generate_series(1, 30) n"))
                .isInstanceOf(SQLException.class);
    }
}
