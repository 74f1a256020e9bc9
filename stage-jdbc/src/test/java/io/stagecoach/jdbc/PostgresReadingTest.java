package io.stagecoach.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Offset;
import io.stagecoach.api.Source;
import io.stagecoach.runtime.Stagecoach;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.testservers.Servers;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PostgresReadingTest extends PostgresReadingSuite {
    @Override
    protected TestDatabase newDatabase() {
        return TestDatabase.on(Servers.postgres());
    }

    @Test
    void aWindowOfVersion1KnowsTheRowsThatItDelivered() {
        db.execute(
                "CREATE TABLE windowed (id bigint PRIMARY KEY, t timestamp NOT NULL)",
                "INSERT INTO windowed VALUES (1, '2020-01-01 10:00'), (2, '2020-01-01 10:01'), (3, '2020-01-01 10:00:30')");
        Offset afterTheFirstTwo = Offset.START
                .with("t", "2020-01-01 10:01:00")
                .with(
                        "(window)",
                        "AQAAAAAAAAAAAAAAAQAAAAAAAAABABMyMDIwLTAxLTAxIDEwOjAxOjAwAAAAAAQK7/QY8DYkOQAAAAEK7/QY8DYkOv////8f"
                                + "2+oDiGTv7gAAAAEf2+oDiGTv7/////8AAAAAAAAAAAAAAAIABlJFQ0VOVAAAAAGi4oZLbgAAAaLihktuAAAAAAAAAAA=");
        List<Long> seen = new ArrayList<>();
        try (Stagecoach resuming = Stagecoach.builder()
                .trusted(getClass().getClassLoader())
                .state(folder.resolve("resuming"))
                .intercept((id, stage) -> stage instanceof Source source ? startingAt(afterTheFirstTwo, source) : stage)
                .build()) {
            Report report = resuming.run(pipeline(
                    along("t", "windowed"), SeenRows.by(batch -> batch.forEach(row -> seen.add(row.getLong("id"))))));
            assertThat(report.status()).as(report.message()).isEqualTo(Report.Status.SUCCEEDED);
        }
        assertThat(seen).containsExactly(3L);
    }

    private static Source startingAt(Offset start, Source source) {
        return (Source) Proxy.newProxyInstance(
                Source.class.getClassLoader(), new Class<?>[] {Source.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("produce") && ((Offset) arguments[0]).isStart()) {
                        arguments[0] = start;
                    }
                    return method.invoke(source, arguments);
                });
    }
}
