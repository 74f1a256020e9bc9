package io.stagecoach.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.stagecoach.cli.Serving;
import io.stagecoach.runtime.Stagecoach;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DescriptionTest {
    @Test
    void theRoutesAreThoseOfTheDescription(@TempDir Path folder) throws Exception {
        List<String> described = new ArrayList<>();
        JsonNode paths = new YAMLMapper()
                .readTree(Server.class.getResource("/openapi.yaml").openStream())
                .get("paths");
        for (Map.Entry<String, JsonNode> path : paths.properties()) {
            for (Map.Entry<String, JsonNode> operation : path.getValue().properties()) {
                if (!operation.getKey().equals("parameters")) {
                    String status =
                            operation.getValue().get("responses").fieldNames().next();
                    described.add(operation.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey() + " " + status);
                }
            }
        }
        Serving.Options options = new Serving.Options(
                folder,
                "1",
                Stagecoach.builder().state(folder.resolve("state")),
                folder.resolve("pipelines"),
                "127.0.0.1",
                0,
                null,
                List.of(),
                List.of(),
                1,
                1);
        Server server = new Server(options, Map.of(), (level, stage, message) -> {});
        try {
            assertThat(server.routes)
                    .map(route -> route.method().name() + " " + route.path() + " " + route.status())
                    .containsExactlyInAnyOrderElementsOf(described);
        } finally {
            server.stop();
        }
    }
}
