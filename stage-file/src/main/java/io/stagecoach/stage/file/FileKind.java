package io.stagecoach.stage.file;

import io.stagecoach.api.StageException;
import io.stagecoach.formats.Format;
import io.stagecoach.formats.Utf8Input;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a file's name and the options say about its content.
 *
 * @param tabs whether the name says that fields are separated by tabs
 */
record FileKind(Format format, Compression compression, boolean tabs) {
    private static final int ZIP_SIGNATURE = 0x504B0304;
    private static final int OLE_SIGNATURE = 0xD0CF11E0;

    /** Whether the path stands for standard input or output. */
    static boolean isStandardStream(Path path) {
        return path.toString().equals("-");
    }

    boolean isPacked() {
        return compression != Compression.NONE;
    }

    static FileKind of(Path path, @Nullable Format given, @Nullable Compression packing) {
        String name = unpackedName(path).toLowerCase(Locale.ROOT);
        String extension = name.substring(name.lastIndexOf('.') + 1);
        Format format = given != null
                ? given
                : switch (extension) {
                    case "csv", "tsv", "tab" -> Format.CSV;
                    case "json" -> Format.JSON;
                    case "jsonl", "ndjson" -> Format.JSONL;
                    case "xlsx", "xlsm", "xlsb", "xls", "ods", "zip" -> throw workbook(path.toString());
                    default ->
                        throw new StageException(
                                        "format-unknown",
                                        "the name \"" + path
                                                + "\" does not tell the format. Set `format` to csv, json or jsonl.")
                                .atOption("path");
                };
        Compression compression = packing != null ? packing : packingOf(path);
        return new FileKind(format, compression, extension.equals("tsv") || extension.equals("tab"));
    }

    /** The same bytes, unless they start as a zip or OLE file does. A failure closes the stream. */
    static InputStream unlessWorkbook(InputStream stream, String name) throws IOException {
        PushbackInputStream bytes = new PushbackInputStream(stream, Integer.BYTES);
        try {
            byte[] start = bytes.readNBytes(Integer.BYTES);
            int signature =
                    start.length < Integer.BYTES ? 0 : ByteBuffer.wrap(start).getInt();
            if (signature == ZIP_SIGNATURE || signature == OLE_SIGNATURE) {
                throw workbook(name);
            }
            bytes.unread(start);
            return bytes;
        } catch (IOException | StageException e) {
            stream.close();
            throw e;
        }
    }

    private static StageException workbook(String name) {
        return new StageException(
                        "workbook-or-archive",
                        name
                                + " is a workbook or a zip archive, which Stagecoach does not read or write. Save the sheet"
                                + " as CSV, or unpack the archive.")
                .atOption("path");
    }

    /** The file's name without its extensions. */
    static String stem(Path path) {
        String name = unpackedName(path);
        return name.lastIndexOf('.') > 0 ? name.substring(0, name.lastIndexOf('.')) : name;
    }

    private static Compression packingOf(Path path) {
        String name = path.toString().toLowerCase(Locale.ROOT);
        return name.endsWith(".gz") ? Compression.GZIP : name.endsWith(".bz2") ? Compression.BZIP2 : Compression.NONE;
    }

    private static String unpackedName(Path path) {
        String name = String.valueOf(path.getFileName());
        return packingOf(path) == Compression.NONE ? name : name.substring(0, name.lastIndexOf('.'));
    }

    /**
     * The text in a stream of this kind. Closing it closes the stream, as does a failure here.
     *
     * @param length of the stream, as {@link Utf8Input} takes it
     */
    Utf8Input decode(InputStream stream, Charset encoding, long length) throws IOException {
        try {
            InputStream unpacked = switch (compression) {
                case NONE -> stream;
                case GZIP -> Unpacking.gzip(stream);
                case BZIP2 -> Unpacking.bzip2(stream);
                case ZIP -> Unpacking.zip(stream);
            };
            return new Utf8Input(unpacked, encoding, isPacked() ? Utf8Input.ANY_LENGTH : length);
        } catch (IOException e) {
            stream.close();
            throw e;
        }
    }
}
