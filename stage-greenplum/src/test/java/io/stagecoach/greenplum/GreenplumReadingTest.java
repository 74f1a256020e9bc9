package io.stagecoach.greenplum;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.jdbc.PostgresReadingSuite;
import io.stagecoach.jdbc.TestDatabase;
import io.stagecoach.testservers.Servers;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GreenplumReadingTest extends PostgresReadingSuite {
    @Override
    protected TestDatabase newDatabase() {
        return TestDatabase.on(Servers.greenplum());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "WITH (appendonly = true, orientation = column) DISTRIBUTED RANDOMLY",
                "DISTRIBUTED REPLICATED",
                "DISTRIBUTED BY (id) PARTITION BY RANGE (id) (START (0) END (100) EVERY (50))"
            })
    void everyKindOfTableIsReadOnceInSplits(String kind) {
        db.execute("DROP TABLE IF EXISTS kinds", "CREATE TABLE kinds (id int) " + kind);
        insert("kinds", 100, Integer::toString);
        settings.put("parallelism", 4);
        Map<String, Object> source = db.source("tables", List.of("kinds*"), "splits", 4);
        assertThat(read(source, "id")).hasSize(100).doesNotHaveDuplicates();
        assertThat(batches(source) > 1).isEqualTo(!kind.contains("REPLICATED"));
    }
}
