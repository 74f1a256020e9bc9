package io.stagecoach.greenplum.gpfdist;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The protocol, with sockets in the place of segments. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ListenerTest {
    private static final Duration PATIENT = Duration.ofMinutes(1);

    private final ServerSocket server = Address.parse("127.0.0.1", "listen").bind();
    private final Listener listener = new Listener(server);
    private final Feed feed = listener.newFeed();
    private final List<Socket> sockets = new ArrayList<>();

    ListenerTest() throws IOException {}

    @AfterEach
    void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    private static String request(String path, int segment) {
        return "GET " + path + " HTTP/1.1\r\nHost: etl\r\nX-GP-XID: 1-2\r\nX-GP-SEGMENT-ID: " + segment
                + "\r\nX-GP-LINE-DELIM-STR: 0A\r\nX-GP-PROTO: 1\r\nX-GP_SEG_DATADIR: /data/é\r\n\r\n";
    }

    private Socket connect() throws IOException {
        Socket socket = new Socket(server.getInetAddress(), server.getLocalPort());
        sockets.add(socket);
        return socket;
    }

    /** The head of the answer; empty if the listener just hangs up. */
    private static String ask(Socket socket, String request) throws IOException {
        StringBuilder head = new StringBuilder();
        try {
            socket.getOutputStream().write(request.getBytes(ISO_8859_1));
            socket.shutdownOutput();
            for (int next;
                    head.indexOf("\r\n\r\n") < 0
                            && (next = socket.getInputStream().read()) >= 0; ) {
                head.append((char) next);
            }
        } catch (SocketException reset) {
            return "";
        }
        return head.toString();
    }

    private Socket segment(int number) throws IOException {
        Socket socket = connect();
        assertThat(ask(socket, request(feed.path(), number))).contains(" 200 ", "\r\nX-GP-PROTO: 1\r\n");
        return socket;
    }

    /** A stream's blocks by their first lines. It fails unless the stream ends as it should. */
    private static Map<Long, String> blocks(InputStream stream) throws IOException {
        DataInputStream frames = new DataInputStream(stream);
        Map<Long, String> blocks = new TreeMap<>();
        long line = 0;
        while (true) {
            byte type = frames.readByte();
            int length = frames.readInt();
            if (type == 'L') {
                line = frames.readLong();
            } else if (type == 'D' && length == 0) {
                return blocks;
            } else if (type == 'D') {
                blocks.put(line, new String(frames.readNBytes(length), ISO_8859_1));
            }
        }
    }

    private static byte[] block(String lines, long first) {
        return Feed.block(lines.getBytes(ISO_8859_1), lines.length(), first);
    }

    @Test
    void eachSeededBlockGoesWholeToOneSegment() throws Exception {
        List<Future<Map<Long, String>>> shares = new ArrayList<>();
        for (int number = 0; number < 5; number++) {
            InputStream stream = segment(number).getInputStream();
            shares.add(listener.beside(() -> blocks(stream)));
        }
        Random random = new Random(9);
        Map<Long, String> sent = new TreeMap<>();
        for (long line = 1; line <= 300; line++) {
            sent.put(line, (line + "\n").repeat(1 + random.nextInt(line % 50 == 0 ? 300_000 : 300)));
            assertThat(feed.offer(block(sent.get(line), line), PATIENT)).isTrue();
        }
        feed.end();
        for (Future<Map<Long, String>> share : shares) {
            share.get()
                    .forEach((line, text) ->
                            assertThat(text.equals(sent.remove(line))).isTrue());
        }
        assertThat(sent.keySet()).isEmpty();
        assertThat(blocks(segment(5).getInputStream()))
                .as("a late segment's share")
                .isEmpty();
    }

    @Test
    void onlyAFewBlocksWaitAndAHugeOneWaitsAlone() throws InterruptedException {
        for (int count = 0; count < Feed.MOST_WAITING_BLOCKS; count++) {
            assertThat(feed.offer(new byte[1], Duration.ZERO)).isTrue();
        }
        assertThat(feed.offer(new byte[1], Duration.ZERO)).isFalse();
        Feed next = listener.newFeed();
        assertThat(next.offer(new byte[(int) Feed.MOST_BYTES + 1], Duration.ZERO))
                .isTrue();
        assertThat(next.offer(new byte[1], Duration.ZERO)).isFalse();
    }

    @Test
    void pathServesEachSegmentOnceAndOnlyForItsStatement() throws IOException {
        segment(0);
        assertThat(ask(connect(), request(feed.path(), 0))).contains(" 404 ");
        assertThat(ask(connect(), request("/", 1))).contains(" 404 ");
        assertThat(ask(connect(), request(feed.path() + "0", 1))).contains(" 404 ");
        assertThat(listener.newFeed().path()).matches("/[0-9a-f]{32}").isNotEqualTo(feed.path());
        assertThat(ask(connect(), request(feed.path(), 1))).contains(" 404 ");
    }

    @Test
    void protocolInWhichACutLooksLikeTheEndIsRefused() throws IOException {
        String request = request(feed.path(), 0);
        assertThat(ask(connect(), request.replace("PROTO: 1", "PROTO: 0"))).contains(" 400 ");
        assertThat(ask(connect(), request.replace("GET", "POST"))).contains(" 400 ");
        assertThat(feed.isAsked()).isFalse();
    }

    @Test
    void feedThatIsGivenUpEndsNoStream() throws Exception {
        Socket segment = segment(0);
        feed.offer(block("1\n", 1), PATIENT);
        listener.close();
        assertThatThrownBy(() -> blocks(segment.getInputStream())).isInstanceOf(IOException.class);
        assertThat(feed.offer(block("2\n", 2), PATIENT)).isFalse();
    }

    @Test
    void segmentThatHangsUpKeepsEveryOtherStreamFromEnding() throws Exception {
        segment(0).close();
        while (!feed.isBroken()) {
            feed.offer(block("1\n", 1), Duration.ofMillis(10));
        }
        feed.end();
        Socket other = segment(1);
        feed.close();
        assertThatThrownBy(() -> blocks(other.getInputStream())).isInstanceOf(EOFException.class);
    }

    @Test
    void requestsBeyondTheLimitsGetNoRows() throws IOException {
        String request = request(feed.path(), 0);
        for (String extra : List.of(
                "A: " + "a".repeat(Listener.LONGEST_LINE) + "\r\n",
                "A: a\r\n".repeat(Listener.MOST_HEADERS),
                "A: a\r\n" + " folded\r\n".repeat(Listener.LONGEST_LINE))) {
            assertThat(ask(connect(), request.replace("Host:", extra + "Host:")))
                    .doesNotContain(" 200 ");
        }
        assertThat(feed.isAsked()).isFalse();
    }

    @Test
    void silentConnectionsGiveWayToASegment() throws IOException {
        for (int count = 0; count <= Listener.MOST_STRANGERS; count++) {
            connect();
        }
        segment(0);
        assertThat(sockets.get(0).getInputStream().read()).isNegative();
    }

    @Test
    void seededDamageToARequestNeverGetsRowsWithoutThePathNorStopsTheListener() throws IOException {
        Random random = new Random(9);
        String[] pieces = {"\r\n", "\n", " ", ":", "/", "//", "%", "?", "\0", "ÿ", "HTTP/9.9", "http://", "-1", "\t"};
        for (int round = 1; round <= 1500; round++) {
            StringBuilder request = new StringBuilder(request(feed.path(), round));
            for (int changes = 1 + random.nextInt(4); changes > 0; changes--) {
                int at = random.nextInt(random.nextBoolean() ? Math.min(50, request.length()) : request.length());
                request.replace(at, at + random.nextInt(4), pieces[random.nextInt(pieces.length)]);
            }
            try (Socket socket = connect()) {
                String answer = ask(socket, request.toString());
                assertThat(answer).as(request.toString()).doesNotContain(feed.path());
                assertThat(!answer.contains(" 200 ") || request.indexOf(feed.path()) >= 0)
                        .as(request.toString())
                        .isTrue();
                assertThat(answer).as(request.toString()).matches("(?s)(HTTP/1.1 (200|400|404) .*)?");
            }
        }
        Feed next = listener.newFeed();
        assertThat(ask(connect(), request(next.path(), 0))).contains(" 200 ");
    }
}
