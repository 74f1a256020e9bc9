package io.stagecoach.benchmarks;

import io.stagecoach.testkafka.Broker;
import io.stagecoach.testservers.Database;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.clients.producer.Producer;

/** Times how long a followed run takes to show a message in its table, under a light load. */
final class Latency {
    private static final int MESSAGES = 200;

    /** The first messages show that the run is up, and are not timed. */
    private static final int UNTIMED = 1;

    private static final int LONGEST_GAP_MILLIS = 100;
    private static final int POLL_MILLIS = 5;
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final String NAME = "followed";

    private Latency() {}

    /** A sentence for the report. */
    static String measure(Tool stagecoach, Broker broker, Database database, Path directory)
            throws IOException, SQLException, InterruptedException {
        broker.createTopic(NAME, 1, Map.of());
        database.execute("CREATE TABLE " + NAME + " (id integer)");
        Table table = new Table(database, NAME);
        Job job = new Job(
                Workload.KAFKA,
                MESSAGES,
                table,
                directory,
                table,
                List.of(),
                new Job.Expected("", "", 0),
                broker.address());
        Command command = stagecoach.prepare(job, directory);
        ProcessBuilder builder = new ProcessBuilder(new ArrayList<>(command.words()))
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve("latency.log").toFile());
        builder.command().add("--follow");
        builder.environment().putAll(command.environment());
        Process run = builder.start();
        try (Producer<byte[], byte[]> producer = broker.producer(Map.of());
                Connection connection = database.connect();
                PreparedStatement count = connection.prepareStatement("SELECT count(*) FROM " + NAME)) {
            List<Double> seconds =
                    watch(producer, count).stream().skip(UNTIMED).sorted().toList();
            return String.format(
                    Locale.ROOT,
                    "%nWith --follow, %d messages about %d ms apart were in the table after a median of %.2f s, and at worst %.2f s.%n",
                    seconds.size(),
                    LONGEST_GAP_MILLIS / 2,
                    seconds.get(seconds.size() / 2),
                    seconds.get(seconds.size() - 1));
        } finally {
            run.destroy();
            run.waitFor();
        }
    }

    /** The topic has one partition, so the count of rows says which messages are there. */
    @SuppressWarnings("FutureReturnValueIgnored") // A message that is lost is waited for in vain.
    private static List<Double> watch(Producer<byte[], byte[]> producer, PreparedStatement count)
            throws IOException, SQLException, InterruptedException {
        Random random = new Random(1);
        List<Long> sent = new ArrayList<>();
        List<Double> waits = new ArrayList<>();
        long begun = System.nanoTime();
        long due = begun;
        while (waits.size() < UNTIMED + MESSAGES) {
            long now = System.nanoTime();
            if (now - begun > PATIENCE.toNanos()) {
                throw new IOException("The followed run showed only " + waits.size() + " messages.");
            }
            if (now >= due && sent.size() < UNTIMED + (waits.size() < UNTIMED ? 0 : MESSAGES)) {
                producer.send(Broker.message(NAME, 0, null, "{\"id\": " + sent.size() + "}"));
                sent.add(now);
                due = now
                        + Duration.ofMillis(random.nextInt(LONGEST_GAP_MILLIS)).toNanos();
            }
            try (ResultSet rows = count.executeQuery()) {
                rows.next();
                while (waits.size() < rows.getInt(1)) {
                    waits.add((System.nanoTime() - sent.get(waits.size())) / 1e9);
                }
            }
            Thread.sleep(POLL_MILLIS);
        }
        return waits;
    }
}
