package io.stagecoach.stage.kafka;

import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Context;
import io.stagecoach.api.Dataset;
import io.stagecoach.api.Default;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Source;
import io.stagecoach.api.Split;
import io.stagecoach.api.Stage;
import io.stagecoach.api.Tuning;
import io.stagecoach.formats.CsvSyntax;
import io.stagecoach.formats.FieldType;
import io.stagecoach.formats.FieldTypes;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a Kafka topic, from where the last run ended to its present end. */
@Stage(name = "kafka-source")
public final class KafkaSource implements Source {
    /** Where a pipeline's first run starts. */
    public enum Start {
        /** At the group's offsets; where it has none, at the earliest message. */
        GROUP,
        EARLIEST,
        LATEST
    }

    /** What a message's key is taken for. */
    public enum KeyFormat {
        TEXT,
        BYTES
    }

    /**
     * @param brokers host:port, or several with commas between
     * @param topic the topic's name
     * @param format what its messages hold
     * @param group a consumer group whose offsets follow the commits
     * @param start where the pipeline's first run starts
     * @param splitArrays whether each element of a JSON array is a row; otherwise the array is the field `value`
     * @param upsert whether rows are upserts in place of inserts and updates
     * @param addFields names for the fields that hold a message's key, headers and place
     * @param keyFormat what the key's field holds
     * @param types types for fields, such as `{id: integer}`
     * @param columns the names of the fields of CSV
     * @param delimiter what separates the fields of CSV
     * @param quote what CSV fields may be quoted with; empty for nothing
     * @param nullText what stands for NULL in CSV, besides an empty field
     * @param logicalTypes the types of Debezium's fields, which events without a schema need: `{day: Date, '*': Plain}`
     * @param unavailableValue what Debezium sends for a large value that did not change
     * @param skipTruncates whether to pass over Debezium's truncate events, which otherwise stop the run
     * @param properties settings of the Kafka client, such as those for SASL and TLS
     */
    public record Config(
            @Tuning String brokers,
            String topic,
            @Default("json") MessageFormat format,
            Optional<String> group,
            @Tuning @Default("group") Start start,
            boolean splitArrays,
            boolean upsert,
            AddedFields addFields,
            @Default("text") KeyFormat keyFormat,
            Map<String, FieldType> types,
            List<String> columns,
            @Default(",") String delimiter,
            @Default("\"") String quote,
            @Default("") String nullText,
            Map<String, String> logicalTypes,
            @Default("__debezium_unavailable_value") String unavailableValue,
            @Tuning boolean skipTruncates,
            @Tuning Map<String, String> properties) {
        public Config {
            Cluster.check(brokers, properties);
            require(group.filter(String::isBlank).isEmpty(), "`group` can't be empty");
            require(!splitArrays || format == MessageFormat.JSON, "`splitArrays` is for `format: json`");
            require(
                    columns.isEmpty() != (format == MessageFormat.CSV),
                    "`format: csv` and `columns`, which names its fields, go together");
            require(Set.copyOf(columns).size() == columns.size(), "`columns` has a name twice");
            require(
                    logicalTypes.isEmpty() || format == MessageFormat.DEBEZIUM,
                    "`logicalTypes` is for `format: debezium`");
            NamedTypes.check(logicalTypes);
        }

        private static void require(boolean holds, String otherwise) {
            if (!holds) {
                throw new IllegalArgumentException(otherwise);
            }
        }

        CsvSyntax syntax() {
            return new CsvSyntax(delimiter, quote, false, nullText, true);
        }

        FieldTypes fieldTypes() {
            return new FieldTypes(types, null, null);
        }
    }

    private final Config config;
    private final Context context;
    private final Cluster cluster;
    private final TopicPlan topic;
    private final GroupOffsets group;
    private @Nullable PartitionReader reader;

    public KafkaSource(Config config, Context context) {
        this.config = config;
        this.context = context;
        this.cluster = new Cluster(config.brokers(), config.properties(), context);
        this.group = new GroupOffsets(cluster, config.group(), config.topic());
        this.topic = new TopicPlan(cluster, config, group, context);
    }

    @Override
    public List<Dataset> describe() throws Exception {
        Dataset dataset = new Dataset(config.topic(), MessageRows.describe(config));
        topic.require(cluster.lookUp(config.topic()));
        return List.of(dataset);
    }

    @Override
    public boolean incremental() {
        return true;
    }

    @Override
    public boolean upserts(Dataset dataset) {
        return config.upsert();
    }

    @Override
    public void begin() throws Exception {
        group.forgetFailure();
        topic.begin();
    }

    @Override
    public List<Split> plan(Dataset dataset) throws Exception {
        return topic.splits();
    }

    @Override
    public void open(Dataset dataset, Split split) throws Exception {
        reader = new PartitionReader(cluster, config, split, context);
    }

    @Override
    public Offset produce(Offset offset, int batchSize, BatchMaker out) throws Exception {
        return Objects.requireNonNull(reader).produce(offset, batchSize, out);
    }

    @Override
    public void committed(Dataset dataset, Split split, Offset offset) throws Exception {
        Position position = Position.of(offset);
        if (topic.isCurrent(position)) {
            group.move(TopicPlan.partitionOf(split), position.offset());
        }
    }

    @Override
    public Offset changeOffset(Dataset dataset, Offset offset, Map<String, String> values) {
        return Position.chosen(topic.id(), values).toOffset();
    }

    @Override
    public void publish() throws Exception {
        group.await();
    }

    @Override
    public void discard() {
        group.awaitBriefly();
    }

    @Override
    public void close() {
        try (cluster) {
            if (reader != null) {
                reader.close();
            }
        }
    }
}
