package io.stagecoach.assembly;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Set;

/** Cuts what one database client sends, unencrypted, into requests, and tells which of them commit. */
interface Wire {
    /** Waits for the next request, and throws at the stream's end. */
    Request read(DataInputStream in) throws IOException;

    /** @param text its bytes, one a character */
    record Request(String text, boolean commits) {}

    private static String next(DataInputStream in, int length) throws IOException {
        byte[] bytes = new byte[length];
        in.readFully(bytes);
        return new String(bytes, ISO_8859_1);
    }

    /** What a target sends to a segment: the head of an HTTP response, then frames of a letter, a length and a body. */
    final class Gpfdist implements Wire {
        private boolean started;

        @Override
        public Request read(DataInputStream in) throws IOException {
            String text = "";
            while (!started) {
                text += next(in, 1);
                started = text.endsWith("\r\n\r\n");
            }
            if (text.isEmpty()) {
                text = next(in, 5);
                text += next(in, ByteBuffer.wrap(text.getBytes(ISO_8859_1)).getInt(1));
            }
            return new Request(text, false);
        }
    }

    /** A packet is a length of three bytes, a sequence number and a body; a query's body starts with a 3. */
    final class Mysql implements Wire {
        @Override
        public Request read(DataInputStream in) throws IOException {
            String header = next(in, 4);
            String body = next(in, header.charAt(0) | header.charAt(1) << 8 | header.charAt(2) << 16);
            return new Request(header + body, body.equalsIgnoreCase("\3COMMIT"));
        }
    }

    /** A message is a type, a length and a body. The driver prepares COMMIT once, and then calls it by its name. */
    final class Postgres implements Wire {
        private final Set<String> commitStatements = new HashSet<>();
        private boolean started;

        @Override
        public Request read(DataInputStream in) throws IOException {
            if (!started) {
                started = true;
                return new Request(sized(in), false);
            }
            String message = next(in, 1) + sized(in);
            char type = message.charAt(0);
            if (type != 'P' && type != 'B' && type != 'Q') {
                return new Request(message, false);
            }
            String[] strings = message.substring(5).split("\0", 3);
            if (type == 'Q') {
                return new Request(message, strings[0].equalsIgnoreCase("COMMIT"));
            }
            if (type == 'B') {
                boolean commits = commitStatements.contains(strings[1]);
                return new Request(commits ? message + untilSync(in) : message, commits);
            }
            commitStatements.remove(strings[0]);
            if (strings[1].equalsIgnoreCase("COMMIT")) {
                commitStatements.add(strings[0]);
            }
            return new Request(message, false);
        }

        private static String untilSync(DataInputStream in) throws IOException {
            String type = next(in, 1);
            return type + sized(in) + (type.equals("S") ? "" : untilSync(in));
        }

        private static String sized(DataInputStream in) throws IOException {
            String length = next(in, 4);
            return length
                    + next(in, ByteBuffer.wrap(length.getBytes(ISO_8859_1)).getInt() - 4);
        }
    }
}
