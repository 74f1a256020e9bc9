package io.stagecoach.examples.listeners;

import io.stagecoach.api.Row;
import io.stagecoach.api.Secret;
import io.stagecoach.embedded.Embedded;
import io.stagecoach.runtime.Stagecoach;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.pipeline.Pipeline;
import io.stagecoach.runtime.pipeline.PipelineBuilder;
import io.stagecoach.runtime.pipeline.RowListener;
import java.util.List;
import java.util.function.Consumer;

/** Copies the tables of {@code tables.sql}, sends bad rows to an error table, and prints what each stage does. */
public final class WatchRows {
    private WatchRows() {}

    /** Takes the database's URL and the user; the password is in {@code DB_PASSWORD}. */
    public static void main(String[] arguments) {
        if (arguments.length != 2) {
            System.err.println("Give a JDBC URL and a user, and set DB_PASSWORD.");
            System.exit(2);
        }
        Secret password = new Secret(System.getenv().getOrDefault("DB_PASSWORD", ""));
        Report report;
        try (Stagecoach stagecoach = Embedded.open()) {
            report = stagecoach.run(pipeline(arguments[0], arguments[1], password, System.out::println));
        }
        System.out.println(report.status() + " " + report.message());
        System.exit(report.status() == Report.Status.SUCCEEDED ? 0 : 1);
    }

    static Pipeline pipeline(String url, String user, Secret password, Consumer<String> lines) {
        PipelineBuilder pipeline = Pipeline.named("watch-rows");
        for (List<String> stage : List.of(
                List.of("source", "jdbc-source", "user_info_src"),
                List.of("target", "jdbc-target", "user_info_dest"),
                List.of("rejects", "jdbc-target", "user_info_dest_error"))) {
            pipeline.stage(stage.get(0), stage.get(1))
                    .option("url", url)
                    .option("user", user)
                    .option("password", password)
                    .option("table", stage.get(2))
                    .listener(new Printer(stage.get(0), lines));
        }
        return pipeline.input("target.errors").build();
    }

    private record Printer(String stage, Consumer<String> lines) implements RowListener {
        @Override
        public void rowRead(Row row) {
            lines.accept(stage + " read " + row.getString("name"));
        }

        @Override
        public void rowWritten(Row row) {
            lines.accept(stage + " wrote " + row.getString("name"));
        }

        @Override
        public void errorRowWritten(Row row) {
            lines.accept(stage + " rejected " + row.getString("name"));
        }
    }
}
