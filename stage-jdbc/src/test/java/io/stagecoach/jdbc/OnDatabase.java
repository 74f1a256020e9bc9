package io.stagecoach.jdbc;

import io.stagecoach.api.Batch;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

/** Runs pipelines on a database of its own, and knows what that database can do. */
public abstract class OnDatabase extends Runs {
    protected TestDatabase db;

    protected abstract TestDatabase newDatabase() throws Exception;

    /** A column's definition, when it is twice the column {@code id}; nothing if the database has no such columns. */
    protected Optional<String> doubledId() {
        return Optional.of("int GENERATED ALWAYS AS (id * 2) STORED");
    }

    protected boolean limitsText() {
        return true;
    }

    /** The SQL, with its double quotes as the database writes them. */
    protected String quoted(String sql) {
        return sql;
    }

    @BeforeAll
    void createDatabase() throws Exception {
        db = newDatabase();
    }

    @AfterAll
    void dropDatabase() {
        if (db != null) {
            db.drop().run();
        }
    }

    /** Batches of a field {@code id} that counts from 0. */
    protected static IntFunction<Batch> counting(int batches, int size) {
        return number -> number == batches
                ? null
                : GivenRows.batch(
                        "id",
                        IntStream.range(number * size, (number + 1) * size)
                                .boxed()
                                .toArray());
    }
}
