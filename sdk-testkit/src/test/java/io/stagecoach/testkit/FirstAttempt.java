package io.stagecoach.testkit;

import io.stagecoach.api.*;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.List;

/** Makes the mistakes of a typical first source. */
@Stage(name = "first-attempt")
public final class FirstAttempt implements Source {
    public record Config(String url, String user, Secret password, String query, boolean saysTheEnd) {}

    private final Config config;
    private final List<Connection> connections = new ArrayList<>();

    public FirstAttempt(Config config) {
        this.config = config;
    }

    @Override
    @SuppressWarnings("CatchAndPrintStackTrace")
    public Offset produce(Offset offset, int batchSize, BatchMaker out) {
        long rows = 0;
        try {
            Class.forName("org.postgresql.Driver");
            Connection connection = DriverManager.getConnection(
                    config.url(), config.user(), config.password().reveal());
            connections.add(connection);
            ResultSet result = connection.createStatement().executeQuery(config.query());
            for (; result.next(); rows++) {
                out.add().set("id", result.getString("id")).set("name", result.getString("name"));
            }
        } catch (Exception e) {
            e.printStackTrace();
        }
        if (config.saysTheEnd()) {
            out.noMoreData();
        }
        return Offset.of(offset.asLong(0) + rows);
    }
}
