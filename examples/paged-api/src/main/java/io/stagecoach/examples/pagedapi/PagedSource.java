package io.stagecoach.examples.pagedapi;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Dataset;
import io.stagecoach.api.Default;
import io.stagecoach.api.Offset;
import io.stagecoach.api.RetryableException;
import io.stagecoach.api.RowWriter;
import io.stagecoach.api.Secret;
import io.stagecoach.api.Source;
import io.stagecoach.api.Split;
import io.stagecoach.api.Stage;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Tuning;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads an HTTP API that answers each request with a page of items and the token of the next page. */
@Stage(name = "paged-api")
@SuppressWarnings("NullAway.Init")
public final class PagedSource implements Source {
    /**
     * @param url the collection, which takes the parameters limit and pageToken
     * @param token the bearer token
     * @param timeout how long to wait for a page
     */
    public record Config(
            URI url, Secret token, @Tuning @Default("30s") Duration timeout) {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Page(List<Map<String, Object>> items, @Nullable String nextPageToken) {}

    /** The last page has no token, and resuming after it must not start again. */
    private static final Offset END = Offset.START.with("end", "true");

    private final ObjectMapper json = new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
    private final Config config;
    private HttpClient client;

    public PagedSource(Config config) {
        this.config = config;
    }

    @Override
    public void open(Dataset dataset, Split split) {
        client = HttpClient.newHttpClient();
    }

    @Override
    public Offset produce(Offset offset, int batchSize, BatchMaker out) throws Exception {
        Page page = offset.equals(END) ? new Page(List.of(), null) : fetch(offset, batchSize);
        for (Map<String, Object> item : page.items()) {
            RowWriter row = out.add();
            item.forEach(row::set);
        }
        if (page.nextPageToken() == null) {
            out.noMoreData();
            return END;
        }
        return Offset.of(page.nextPageToken());
    }

    private Page fetch(Offset offset, int limit) throws IOException, InterruptedException {
        String query = (config.url().getQuery() == null ? "?" : "&") + "limit=" + limit
                + (offset.isStart() ? "" : "&pageToken=" + URLEncoder.encode(offset.asText(""), UTF_8));
        HttpResponse<byte[]> response = send(HttpRequest.newBuilder(URI.create(config.url() + query))
                .header("Authorization", "Bearer " + config.token().reveal())
                .timeout(config.timeout())
                .build());
        String answer = "the API answered " + response.statusCode();
        if (response.statusCode() == 429 || response.statusCode() >= 500) {
            // The runtime waits, and calls again with the same offset. Without a delay it backs off by itself.
            throw response.headers()
                    .firstValue("Retry-After")
                    .filter(seconds -> seconds.matches("\\d{1,9}"))
                    .map(seconds -> new RetryableException(answer, Duration.ofSeconds(Long.parseLong(seconds))))
                    .orElseGet(() -> new RetryableException(answer));
        } else if (response.statusCode() != 200) {
            throw new StageException("api-refused", answer + ". Check the url and the token.");
        }
        return json.readValue(response.body(), Page.class);
    }

    private HttpResponse<byte[]> send(HttpRequest request) throws InterruptedException {
        try {
            return client.send(request, HttpResponse.BodyHandlers.ofByteArray());
        } catch (IOException e) {
            throw new RetryableException("can't reach " + config.url().getHost() + ": " + e, e);
        }
    }

    /** A client can be closed from Java 21 on. Before that, it ends once nothing refers to it. */
    @Override
    public void close() throws Exception {
        if (client instanceof AutoCloseable closeable) {
            closeable.close();
        }
    }
}
