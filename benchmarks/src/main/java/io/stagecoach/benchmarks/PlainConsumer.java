package io.stagecoach.benchmarks;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** What one would write by hand: a consumer, Jackson, and batches of INSERTs that the driver joins, in one transaction. */
public final class PlainConsumer implements Tool {
    private static final int BATCH_SIZE = 8192;

    record Order(
            long id,
            int customerId,
            String status,
            BigDecimal amount,
            double ratio,
            boolean ok,
            String createdAt,
            String shipDate,
            String name,
            String note) {}

    PlainConsumer() {}

    @Override
    public String id() {
        return "plain-consumer";
    }

    @Override
    public Role role() {
        return Role.PEER;
    }

    @Override
    public Optional<String> missing() {
        return Optional.empty();
    }

    @Override
    public boolean takesPartIn(Workload workload, boolean intoGreenplum) {
        return workload == Workload.KAFKA;
    }

    @Override
    public Command prepare(Job job, Path directory) {
        return JdbcBatch.command(PlainConsumer.class, job);
    }

    /** Takes the topic, the table and the brokers. */
    public static void main(String[] arguments) throws IOException, SQLException {
        ObjectReader json = new ObjectMapper()
                .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
                .readerFor(Order.class);
        Consumer<byte[], byte[]> consumer = new KafkaConsumer<>(
                Map.of(
                        "bootstrap.servers",
                        arguments[2],
                        "auto.offset.reset",
                        "earliest",
                        "receive.buffer.bytes",
                        -1,
                        "fetch.max.wait.ms",
                        20,
                        "max.poll.records",
                        BATCH_SIZE),
                new ByteArrayDeserializer(),
                new ByteArrayDeserializer());
        try (Connection target = JdbcBatch.connect("TARGET", "?reWriteBatchedInserts=true");
                PreparedStatement insert = target.prepareStatement(Layout.ORDERS.insert(arguments[1]))) {
            target.setAutoCommit(false);
            List<TopicPartition> partitions = consumer.partitionsFor(arguments[0]).stream()
                    .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
                    .toList();
            consumer.assign(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            while (ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
                for (ConsumerRecord<byte[], byte[]> message : consumer.poll(Duration.ofSeconds(1))) {
                    add(insert, json.readValue(message.value()));
                }
                insert.executeBatch();
            }
            target.commit();
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }

    private static void add(PreparedStatement insert, Order order) throws SQLException {
        insert.setLong(1, order.id());
        insert.setInt(2, order.customerId());
        insert.setString(3, order.status());
        insert.setBigDecimal(4, order.amount());
        insert.setDouble(5, order.ratio());
        insert.setBoolean(6, order.ok());
        insert.setObject(7, LocalDateTime.parse(order.createdAt()));
        insert.setObject(8, LocalDate.parse(order.shipDate()));
        insert.setString(9, order.name());
        insert.setString(10, order.note());
        insert.addBatch();
    }
}
