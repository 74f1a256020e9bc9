package io.stagecoach.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Offset;
import io.stagecoach.api.RetryableException;
import io.stagecoach.api.Source;
import io.stagecoach.api.Stage;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A paginated, rate-limited API needs no more than {@code produce}. */
public class PagedSourceTest extends PipelineTestBase {
    private final List<String> requested = new CopyOnWriteArrayList<>();

    /** Reads one number a line, page by page. */
    @Stage(name = "paged")
    public static final class Paged implements Source {
        public record Config(URI url) {}

        private final HttpClient client = HttpClient.newHttpClient();
        private final Config config;

        public Paged(Config config) {
            this.config = config;
        }

        @Override
        public Offset produce(Offset offset, int batchSize, BatchMaker out) throws Exception {
            HttpResponse<Stream<String>> page = client.send(
                    HttpRequest.newBuilder(config.url().resolve(offset.asText("first")))
                            .build(),
                    HttpResponse.BodyHandlers.ofLines());
            if (page.statusCode() == 429) {
                long seconds = page.headers().firstValueAsLong("Retry-After").orElse(1);
                throw new RetryableException("too many requests", Duration.ofSeconds(seconds));
            }
            page.body().forEach(line -> out.add().set("n", line));
            Optional<String> next = page.headers().firstValue("Next");
            if (next.isEmpty()) {
                out.noMoreData();
            }
            return next.map(Offset::of).orElse(offset);
        }
    }

    @Test
    void aRateLimitRepeatsOnlyThePageThatMetIt() throws IOException {
        HttpServer server =
                HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        server.createContext("/", this::serve);
        server.start();
        try {
            succeeded(run("""
                    stages:
                      - {type: paged, url: "http://127.0.0.1:%d/"}
                      - {type: table, STORE, table: t}
                    """.formatted(server.getAddress().getPort())));
        } finally {
            server.stop(0);
        }

        assertThat(store.numbers("t")).isEqualTo(below(4));
        assertThat(requested).containsExactly("/first", "/second", "/second");
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            requested.add(exchange.getRequestURI().getPath());
            boolean first = requested.size() == 1;
            exchange.getResponseHeaders().add(first ? "Next" : "Retry-After", first ? "second" : "0");
            exchange.sendResponseHeaders(requested.size() == 2 ? 429 : 200, 0);
            exchange.getResponseBody().write((first ? "0\n1\n" : "2\n3\n").getBytes(UTF_8));
        }
    }
}
