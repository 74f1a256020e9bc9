package io.stagecoach.assembly;

import static io.stagecoach.assembly.ExampleFrame.YAML;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.stagecoach.testhbase.HBase;
import io.stagecoach.testkafka.Broker;
import io.stagecoach.testservers.Database;
import io.stagecoach.testservers.Servers;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;

/** The files, databases and topics of one example, which take the place of those that it names. */
final class ExampleWorld implements AutoCloseable {
    static final String PASSWORD = "open-sesame";
    static final boolean HAS_GREENPLUM = System.getenv("STAGECOACH_TEST_GREENPLUM_URL") != null;

    private static final Pattern ADDRESS = Pattern.compile("://|^[\\w.-]+:\\d{2,5}\\b|^/");
    private static final List<String> SWAPPED =
            List.of("url", "password", "brokers", "zookeeper", "listen", "advertise", "path", "properties");

    private final Path folder;
    private final Broker broker;
    private final Map<String, Database> databases = new HashMap<>();

    /** @param broker null if the example needs none */
    ExampleWorld(Path folder, Broker broker) throws IOException {
        this.folder = Files.createDirectories(folder);
        this.broker = broker;
    }

    static boolean needsGreenplum(JsonNode stage) {
        return stage.path("read").asText().equals("segments")
                || stage.path("load").asText().equals("gpfdist");
    }

    /** Leads a pipeline to this world, and fails if it has an address that would still lead elsewhere. */
    void adopt(ObjectNode pipeline, String page) throws IOException {
        JsonNode connections = pipeline.path("connections");
        if (connections.isTextual()) {
            Path file = folder.resolve(connections.asText());
            connections = connectionsOn(page);
            adoptAll(connections);
            YAML.writeValue(inside(file).toFile(), connections);
        } else {
            adoptAll(connections);
        }
        adoptAll(pipeline.get("stages"));
    }

    private static JsonNode connectionsOn(String page) throws IOException {
        for (Manual.Example example : Manual.examples("yaml")) {
            JsonNode yaml = YAML.readTree(example.text());
            if (example.page().equals(page) && ExampleFrame.isConnections(yaml)) {
                return yaml;
            }
        }
        throw new AssertionError("the page does not show its file of connections");
    }

    private void adoptAll(JsonNode stages) throws IOException {
        for (JsonNode node : stages) {
            ObjectNode stage = (ObjectNode) node;
            refuseAddresses(stage.deepCopy().without(SWAPPED));
            boolean source = stage.path("type").asText().endsWith("-source");
            if (stage.has("url")) {
                Database database = databases.computeIfAbsent(
                        stage.get("url").asText(), url -> newDatabase(url, source, needsGreenplum(stage)));
                stage.put("url", database.url()).put("user", database.user()).put("password", database.password());
            }
            if (stage.has("brokers")) {
                adoptKafka(stage, source);
            }
            if (stage.has("zookeeper")) {
                stage.put("zookeeper", HBase.shared().zookeeper())
                        .put("table", withoutNamespace(stage.get("table").asText()));
            }
            if (stage.has("listen")) {
                stage.put("listen", "127.0.0.1").remove("advertise");
            }
            if (stage.has("path")) {
                stage.put("path", stage.get("path").asText().replaceFirst("^/", ""));
                Path file = inside(folder.resolve(stage.get("path").asText().replaceAll("[*?]+", "a")));
                if (source) {
                    writeInput(file);
                }
            }
            refuseAddresses(
                    stage.path("properties").deepCopy() instanceof ObjectNode properties
                            ? properties.without(List.of("ssl.truststore.location", "ssl.keystore.location"))
                            : YAML.nullNode());
        }
    }

    static String withoutNamespace(String table) {
        return table.replace(':', '_');
    }

    private static void refuseAddresses(JsonNode node) {
        assertThat(node.asText())
                .as("an address or path that the test can't replace")
                .doesNotContainPattern(ADDRESS);
        node.forEach(ExampleWorld::refuseAddresses);
    }

    private Path inside(Path file) {
        assertThat(file.normalize().startsWith(folder.getParent()))
                .as("%s is the test's own", file)
                .isTrue();
        return file;
    }

    /** The orders of a MySQL are always there, and those of a PostgreSQL if it is a source. */
    static Database newDatabase(String url, boolean source, boolean greenplum) {
        assertThat(url).as("a database that the tests have").containsPattern("^jdbc:(mysql|mariadb|postgresql):");
        boolean mysql = !url.startsWith("jdbc:postgresql:");
        Database database = (mysql
                        ? Servers.mysql()
                        : greenplum && HAS_GREENPLUM ? Servers.greenplum() : Servers.postgres())
                .newDatabase();
        database.execute(Manual.fixture("tables.sql")
                .replace("timestamp", mysql ? "datetime" : "timestamp")
                .replace('"', mysql ? '`' : '"')
                .split(";", 0));
        if (mysql || source) {
            database.execute("INSERT INTO orders VALUES (1, 'paid', '2027-01-02', '2027-01-02 03:04:05', 1, 7)");
        }
        if (!mysql) {
            database.execute(
                    "CREATE SCHEMA sales",
                    "CREATE TABLE sales.orders (LIKE orders, PRIMARY KEY (id))",
                    "INSERT INTO sales.orders SELECT * FROM orders");
        }
        return database;
    }

    private void adoptKafka(ObjectNode stage, boolean source) {
        String topic = broker.newTopic(1);
        stage.put("brokers", broker.address()).put("topic", topic);
        if (stage.at("/properties/security.protocol").asText().equals("SASL_SSL")) {
            broker.addScramAccount("etl", PASSWORD);
            broker.tlsProperties().forEach(stage.withObject("/properties")::put);
            stage.put("brokers", broker.secureAddress());
        }
        if (source) {
            boolean debezium = stage.path("format").asText().equals("debezium");
            broker.send(
                    topic,
                    Manual.fixture(debezium ? "debezium.jsonl" : "readings.jsonl")
                            .strip());
        }
    }

    /** The fixture of that name, or else the usual rows in that format. */
    private static void writeInput(Path file) throws IOException {
        String name = file.getFileName().toString().replaceFirst("\\.gz$", "");
        String text =
                Manual.fixture(Manual.hasFixture(name) ? name : name.contains(".json") ? "rows.jsonl" : "rows.csv");
        Files.createDirectories(file.getParent());
        try (OutputStream plain = Files.newOutputStream(file);
                OutputStream out = file.toString().endsWith(".gz") ? new GZIPOutputStream(plain) : plain) {
            out.write(text.getBytes(UTF_8));
        }
    }

    @Override
    public void close() {
        databases.values().forEach(Database::close);
    }
}
