package io.stagecoach.stage.kafka;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Context;
import io.stagecoach.api.Default;
import io.stagecoach.api.Guarantee;
import io.stagecoach.api.Load;
import io.stagecoach.api.Stage;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Target;
import io.stagecoach.api.Tuning;
import io.stagecoach.formats.CsvSyntax;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes each row to a Kafka topic as a message, and each delete as a tombstone, in transactions. */
@Stage(name = "kafka-target")
public final class KafkaTarget implements Target {
    private static final String NAME = "[A-Za-z0-9._-]";

    /**
     * @param brokers host:port, or several with commas between
     * @param topic the topic's name, which may hold ${table}
     * @param format what the messages hold
     * @param key the fields of a message's key; default: the input's key
     * @param keyFormat how the key is written; default: text for one field, and json for several
     * @param headers each header's name, with the field that holds its value
     * @param columns the fields of a message's value, in order; default: all
     * @param delimiter what separates the fields of CSV
     * @param quote what CSV fields may be quoted with; empty for nothing
     * @param nullText what stands for NULL in CSV
     * @param prefix what the transactional id and the name of the checkpoint's topic start with
     * @param properties settings of the Kafka client, such as those for SASL and TLS
     */
    public record Config(
            @Tuning String brokers,
            String topic,
            @Default("json") MessageFormat format,
            List<String> key,
            Optional<MessageFormat> keyFormat,
            Map<String, String> headers,
            List<String> columns,
            @Default(",") String delimiter,
            @Default("\"") String quote,
            @Default("") String nullText,
            @Default("stagecoach-") String prefix,
            @Tuning Map<String, String> properties) {
        public Config {
            Cluster.check(brokers, properties);
            if (format == MessageFormat.DEBEZIUM || keyFormat.equals(Optional.of(MessageFormat.DEBEZIUM))) {
                throw new IllegalArgumentException("Debezium's events can only be read; deletes become tombstones");
            } else if (!prefix.matches(NAME + "{0,100}")) {
                throw new IllegalArgumentException(
                        "`prefix` is at most 100 letters, digits, dots, hyphens and underscores");
            }
        }

        CsvSyntax syntax() {
            return new CsvSyntax(delimiter, quote, false, nullText, true);
        }
    }

    private final Config config;
    private final Context context;
    private final Cluster cluster;
    private @Nullable RowMessages messages;
    private @Nullable Transactions transactions;

    public KafkaTarget(Config config, Context context) {
        this.config = config;
        this.context = context;
        this.cluster = new Cluster(config.brokers(), config.properties(), context);
    }

    @Override
    public void check(Load load) throws Exception {
        String topic = topicOf(load);
        if (!topic.matches(NAME + "{1,249}")) {
            throw new StageException(
                            "bad-topic",
                            "\"" + topic
                                    + "\" is no topic's name, which is letters, digits, dots, hyphens and underscores")
                    .atOption("topic");
        }
        messages = new RowMessages(config, topic, load, context);
        cluster.lookUp(topic);
    }

    @Override
    public Optional<String> destination(Load load) {
        return Optional.of(topicOf(load));
    }

    @Override
    public String address(Load load) {
        return config.brokers();
    }

    /** A run that commits once leaves no topic of checkpoints behind. */
    @Override
    public Guarantee guarantee(Load load) {
        return load.mode() == Load.Mode.ONCE ? Guarantee.ATOMIC : Guarantee.EXACTLY_ONCE;
    }

    @Override
    public Optional<Checkpoint> recover(Load load) throws Exception {
        if (load.mode() == Load.Mode.ONCE) {
            return Optional.empty();
        }
        CheckpointTopic checkpoints = checkpointsOf(load);
        if (!checkpoints.exists()) {
            return Optional.empty();
        }
        try (Transactions fence = new Transactions(cluster, config, load)) {
            fence.takeOver();
        }
        return checkpoints.last(true);
    }

    @Override
    public Optional<Checkpoint> peekCheckpoint(Load load) throws Exception {
        CheckpointTopic checkpoints = checkpointsOf(load);
        return checkpoints.exists() ? checkpoints.last(false) : Optional.empty();
    }

    @Override
    public void storeCheckpoint(Load load, Checkpoint checkpoint) throws Exception {
        if (load.mode() != Load.Mode.ONCE) {
            try (Transactions only = new Transactions(cluster, config, load)) {
                only.open();
                only.commit(checkpoint);
            }
        }
    }

    @Override
    public Optional<String> identity(Load load) throws Exception {
        return cluster.answer(cluster.ask(topicOf(load)))
                .map(topic -> topic.topicId().toString());
    }

    @Override
    public void open(Load load) throws Exception {
        messages = new RowMessages(config, topicOf(load), load, context);
        transactions = new Transactions(cluster, config, load);
        transactions.open();
        transactions.awaitTopic(topicOf(load));
    }

    @Override
    public void write(Batch batch) throws Exception {
        Objects.requireNonNull(transactions)
                .send(Objects.requireNonNull(messages).of(batch));
    }

    @Override
    public void flush() throws Exception {
        Objects.requireNonNull(transactions).flush();
    }

    @Override
    public void commit(Checkpoint checkpoint) throws Exception {
        Objects.requireNonNull(transactions).commit(checkpoint);
    }

    @Override
    public void abort() {
        if (transactions != null) {
            transactions.close();
            transactions = null;
        }
    }

    @Override
    public void close() {
        try (cluster) {
            abort();
        }
    }

    private String topicOf(Load load) {
        return config.topic().replace("${table}", load.dataset().name());
    }

    private CheckpointTopic checkpointsOf(Load load) {
        return new CheckpointTopic(cluster, config, load);
    }
}
