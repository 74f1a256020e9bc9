package io.stagecoach.stage.kafka;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Context;
import io.stagecoach.api.Default;
import io.stagecoach.api.Guarantee;
import io.stagecoach.api.Load;
import io.stagecoach.api.Stage;
import io.stagecoach.api.Target;
import io.stagecoach.api.Tuning;
import io.stagecoach.formats.CsvSyntax;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.kafka.clients.admin.TopicDescription;
import org.jspecify.annotations.Nullable;

/** Writes each row to a Kafka topic as a message, and each delete as a tombstone, in transactions. */
@Stage(name = "kafka-target")
public final class KafkaTarget implements Target {
    /**
     * @param brokers host:port, or several with commas between
     * @param topic the topic's name, which may hold ${table}
     * @param create makes the topic if it is missing, with the brokers' defaults
     * @param format what the messages hold
     * @param key the fields of a message's key; default: the input's key
     * @param keyFormat how the key is written; default: text for one field, and json for several
     * @param headers each header's name, with the field that holds its value
     * @param columns the fields of a message's value, in order; default: all
     * @param delimiter what separates the fields of CSV
     * @param quote what CSV fields may be quoted with; empty for nothing
     * @param nullText what stands for NULL in CSV
     * @param plain whether a JSON column's `null` is written bare, as NULL is, for readers that need not tell them apart
     * @param prefix what the transactional id and the name of the checkpoint's topic start with
     * @param properties settings of the Kafka client, such as those for SASL and TLS
     */
    public record Config(
            @Tuning String brokers,
            String topic,
            @Tuning boolean create,
            @Default("json") MessageFormat format,
            List<String> key,
            Optional<MessageFormat> keyFormat,
            Map<String, String> headers,
            List<String> columns,
            @Default(",") String delimiter,
            @Default("\"") String quote,
            @Default("") String nullText,
            boolean plain,
            @Default("stagecoach-") String prefix,
            @Tuning Map<String, String> properties) {
        public Config {
            Cluster.check(brokers, properties);
            if (format == MessageFormat.DEBEZIUM || keyFormat.equals(Optional.of(MessageFormat.DEBEZIUM))) {
                throw new IllegalArgumentException("Debezium's events can only be read; deletes become tombstones");
            } else if (!prefix.matches(TargetTopic.NAME + "{0,100}")) {
                throw new IllegalArgumentException(
                        "`prefix` is at most 100 letters, digits, dots, hyphens and underscores");
            }
        }

        CsvSyntax syntax() {
            return new CsvSyntax(delimiter, quote, false, nullText, true);
        }
    }

    private record Opened(TargetTopic topic, TopicDescription as) {}

    private final Config config;
    private final Context context;
    private final Cluster cluster;
    private @Nullable Opened opened;
    private @Nullable RowMessages messages;
    private @Nullable Transactions transactions;

    public KafkaTarget(Config config, Context context) {
        this.config = config;
        this.context = context;
        this.cluster = new Cluster(config.brokers(), config.properties(), context);
    }

    @Override
    public void check(Load load) throws Exception {
        TargetTopic topic = topicOf(load);
        messages = new RowMessages(config, topic.name, load, context);
        topic.check();
    }

    @Override
    public Optional<String> destination(Load load) {
        return Optional.of(topicOf(load).name);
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
                only.open(topicOf(load).open());
                only.commit(checkpoint);
            }
        }
    }

    @Override
    public Optional<String> identity(Load load) throws Exception {
        return topicOf(load).find().map(topic -> topic.topicId().toString());
    }

    @Override
    public void open(Load load) throws Exception {
        TargetTopic topic = topicOf(load);
        messages = new RowMessages(config, topic.name, load, context);
        TopicDescription found = topic.open();
        opened = new Opened(topic, found);
        transactions = new Transactions(cluster, config, load);
        transactions.open(found);
    }

    @Override
    public void write(Batch batch) throws Exception {
        Objects.requireNonNull(transactions)
                .send(Objects.requireNonNull(messages).of(batch));
    }

    @Override
    public void flush() throws Exception {
        if (Objects.requireNonNull(transactions).flush()) {
            Objects.requireNonNull(opened).topic().requireStill(opened.as());
        }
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

    private TargetTopic topicOf(Load load) {
        return new TargetTopic(cluster, config, load);
    }

    private CheckpointTopic checkpointsOf(Load load) {
        return new CheckpointTopic(cluster, config, load);
    }
}
