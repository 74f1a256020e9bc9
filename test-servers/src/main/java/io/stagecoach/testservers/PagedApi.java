package io.stagecoach.testservers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** An HTTP API on loopback that hands out numbered items a page at a time, to the bearer of {@link #TOKEN}. */
public final class PagedApi implements AutoCloseable {
    public static final String TOKEN = "open-sesame";

    private static final Pattern QUERY = Pattern.compile("limit=(\\d+)(?:&pageToken=after/(\\d+)=)?");

    private final HttpServer server;
    private final int items;
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private volatile List<Integer> limited = List.of();

    public PagedApi(int items) {
        this.items = items;
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/items", this::answer);
        server.start();
    }

    public URI url() {
        return URI.create("http://localhost:" + server.getAddress().getPort() + "/items");
    }

    /** Has the requests with these numbers, from 1, answered with 429 and a {@code Retry-After} of a second. */
    public void limitRequests(Integer... numbers) {
        limited = List.of(numbers);
    }

    /** The query of each request so far. */
    public List<String> requests() {
        return List.copyOf(requests);
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String asked = String.valueOf(exchange.getRequestURI().getQuery());
            requests.add(asked);
            Matcher query = QUERY.matcher(asked);
            exchange.getResponseHeaders().set("Connection", "close");
            if (!("Bearer " + TOKEN).equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
                exchange.sendResponseHeaders(401, -1);
            } else if (!query.matches()) {
                exchange.sendResponseHeaders(400, -1);
            } else if (limited.contains(requests.size())) {
                exchange.getResponseHeaders().set("Retry-After", "1");
                exchange.sendResponseHeaders(429, -1);
            } else {
                int first = query.group(2) == null ? 0 : Integer.parseInt(query.group(2));
                byte[] page = page(first, Math.min(items, first + Integer.parseInt(query.group(1))));
                exchange.sendResponseHeaders(200, page.length);
                exchange.getResponseBody().write(page);
            }
        }
    }

    private byte[] page(int first, int end) {
        return IntStream.range(first, end)
                .mapToObj(id -> "{\"id\":" + id + ",\"price\":" + id + ".25}")
                .collect(joining(
                        ",", "{\"items\":[", end < items ? "],\"nextPageToken\":\"after/" + end + "=\"}" : "]}"))
                .getBytes(UTF_8);
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
