package io.stagecoach.jdbc;

import io.stagecoach.jdbc.source.JdbcSource;
import io.stagecoach.testkit.SourceConformance;
import io.stagecoach.testkit.StageTester;
import io.stagecoach.testservers.Database;
import io.stagecoach.testservers.Server;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;

/** Holds a database source to the rules, on the table {@code items}. Three of its rows share each {@code stamp}. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class SourceRules extends SourceConformance {
    private static final int ROWS = 20;

    /** Long enough for the rows to fill several pages, by which PostgreSQL splits a table. */
    private static final String NAME = "n".repeat(900);

    private final Class<? extends JdbcSource> type;
    private final Database database;

    protected SourceRules(Class<? extends JdbcSource> type, Server server) {
        this.type = type;
        this.database = server.newDatabase();
    }

    @BeforeAll
    void fillTable() {
        database.execute(
                "CREATE TABLE items (id int PRIMARY KEY, stamp int NOT NULL, name varchar(1000))",
                IntStream.range(0, ROWS)
                        .mapToObj(id -> "(" + id + ", " + id / 3 + ", '" + NAME + "')")
                        .collect(Collectors.joining(", ", "INSERT INTO items VALUES ", "")));
    }

    @AfterAll
    void dropDatabase() {
        database.close();
    }

    /** The source, with all but what it reads. */
    protected StageTester source() {
        return StageTester.of(type)
                .option("url", database.url())
                .option("user", database.user())
                .option("password", database.password());
    }

    @Override
    protected Optional<List<? extends Map<String, ?>>> expectedRows() {
        return Optional.of(IntStream.range(0, ROWS)
                .mapToObj(id -> Map.of("id", id, "stamp", id / 3, "name", NAME))
                .toList());
    }

    @Override
    protected Optional<StageTester> brokenStage() {
        return Optional.of(source().option("query", "SELECT (SELECT id FROM items) AS too_many"));
    }

    @Override
    protected Optional<StageTester> stalledStage() {
        String sleep = database.url().startsWith("jdbc:mysql") ? "SLEEP(60)" : "pg_sleep(60)::text";
        return Optional.of(source().option("query", "SELECT " + sleep + " AS slept"));
    }
}
