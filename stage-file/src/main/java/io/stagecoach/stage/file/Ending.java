package io.stagecoach.stage.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.READ;

import io.stagecoach.api.StageException;
import io.stagecoach.formats.CsvOptions;
import io.stagecoach.formats.CsvReader;
import io.stagecoach.formats.FieldTypes;
import io.stagecoach.formats.Format;
import io.stagecoach.formats.Input;
import io.stagecoach.formats.Rejects;
import io.stagecoach.formats.Utf8Input;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How rows are added to a file as it is now.
 *
 * @param start where they go
 * @param anchor the {@link Bytes#anchor} there
 * @param replaced the bytes from there on, which close a JSON array
 * @param joint the UTF-8 that comes before the rows: a header, a comma, a missing line break
 */
@SuppressWarnings("ArrayRecordComponent")
record Ending(long start, long anchor, byte[] replaced, byte[] joint) {
    private static final int TAIL = 4096;

    /** @param last the last commit, which may tell how the file ends */
    static Ending of(Document document, Path file, @Nullable Commit last) throws IOException {
        if (isEmpty(file)) {
            return new Ending(0, 0, new byte[0], document.opening());
        }
        try (FileChannel channel = FileChannel.open(file, READ)) {
            long size = channel.size();
            if (document.kind().format() == Format.JSON) {
                byte[] joint = hasElements(document, file) ? document.writer().joint() : new byte[0];
                byte[] closing = closing(document, Bytes.read(channel, Math.max(0, size - TAIL), size));
                long start = size - closing.length;
                return new Ending(start, Bytes.anchor(channel, start), closing, joint);
            }
            ByteArrayOutputStream joint = new ByteArrayOutputStream();
            boolean ours = last != null && last.end() == size && last.isIn(file);
            if (!ours && !endsWithLine(document, file, channel)) {
                joint.write(document.lineEnd().getBytes(UTF_8));
            }
            List<String> header = header(document, file);
            if (header.isEmpty()) {
                joint.write(document.opening());
            } else if (!header.equals(document.header())) {
                throw mismatch(document, "its header has changed from " + document.header() + " to " + header);
            }
            return new Ending(size, Bytes.anchor(channel, size), new byte[0], joint.toByteArray());
        }
    }

    /** The header that the file has, if it is CSV with one. */
    static List<String> header(Document document, Path file) throws IOException {
        if (isEmpty(file)) {
            return List.of();
        }
        try (Utf8Input text = open(document, file)) {
            if (document.kind().format() != Format.CSV || !document.syntax().header()) {
                return List.of();
            }
            Input input = new Input(document.path().toString(), text, Rejects.IGNORE);
            return new CsvReader(input, CsvOptions.of(document.syntax()), FieldTypes.NONE).header();
        }
    }

    private static boolean isEmpty(Path file) throws IOException {
        return !Files.exists(file) || Files.size(file) == 0;
    }

    private static Utf8Input open(Document document, Path file) throws IOException {
        Charset encoding = document.wrapping().encoding();
        Utf8Input text = document.kind().decode(Files.newInputStream(file), encoding, Utf8Input.ANY_LENGTH);
        if (!text.encoding().equals(encoding)) {
            text.close();
            throw mismatch(document, "it is in " + text.encoding() + ", and the `encoding` is " + encoding);
        }
        return text;
    }

    private static boolean endsWithLine(Document document, Path file, FileChannel channel) throws IOException {
        if (!document.kind().isPacked()) {
            byte[] lineFeed = document.wrapping().wrap(new byte[] {'\n'});
            long size = channel.size();
            if (Arrays.equals(Bytes.read(channel, Math.max(0, size - lineFeed.length), size), lineFeed)) {
                return true;
            }
        }
        try (Utf8Input text = open(document, file)) {
            byte[] chunk = new byte[TAIL];
            byte last = '\n';
            for (int count = text.read(chunk); count > 0; count = text.read(chunk)) {
                last = chunk[count - 1];
            }
            return last == '\n' || last == '\r';
        }
    }

    private static boolean hasElements(Document document, Path file) throws IOException {
        try (Utf8Input text = open(document, file)) {
            if (nextToken(text) != '[') {
                throw mismatch(document, "it is not a JSON array");
            }
            return nextToken(text) != ']';
        }
    }

    private static int nextToken(InputStream text) throws IOException {
        int next = text.read();
        while (Character.isWhitespace(next)) {
            next = text.read();
        }
        return next;
    }

    /** The bytes at the end of {@code tail} that close the array: a gzip member, or a bracket and white space. */
    private static byte[] closing(Document document, byte[] tail) throws IOException {
        Wrapping wrapping = document.wrapping();
        List<byte[]> closings = new ArrayList<>(
                List.of(document.writer().closing(true), document.writer().closing(false)));
        if (!wrapping.isPacked()) {
            String text = new String(tail, wrapping.encoding());
            String before = text.stripTrailing();
            if (before.endsWith("]")) {
                int start =
                        before.substring(0, before.length() - 1).stripTrailing().length();
                closings.add(0, text.substring(start).getBytes(UTF_8));
            }
        }
        for (byte[] closing : closings) {
            byte[] wrapped = wrapping.wrap(closing);
            if (Arrays.equals(
                    tail, Math.max(0, tail.length - wrapped.length), tail.length, wrapped, 0, wrapped.length)) {
                return wrapped;
            }
        }
        throw mismatch(
                document,
                wrapping.isPacked() ? "its array was compressed by another program" : "its array is not closed");
    }

    private static StageException mismatch(Document document, String cause) {
        return new StageException(
                "file-mismatch",
                "rows can't be added to " + document.path() + ": " + cause
                        + ". Move it away, or choose another `path`.");
    }
}
