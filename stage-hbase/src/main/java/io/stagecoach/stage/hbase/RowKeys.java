package io.stagecoach.stage.hbase;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.api.StageException;
import io.stagecoach.api.ValueException;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Joins the parts of a row key, so that different parts never give the same key, and takes a key apart again.
 *
 * <p>Parts of a fixed width are found by their place, and the first of the others, the free part, is whatever remains.
 * Those are written as they are. In the rest a byte that would complete a separator is written {@code %XX}, and so is a
 * percent sign that would be read as the start of that.
 */
final class RowKeys {
    /** HBase allows 32,767 bytes, but must also fit a key into a region's name. */
    static final int MAX_BYTES = 32_000;

    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private final List<Codec> parts;
    private final int[] widths;
    private final byte[] separator;
    private final int free;

    RowKeys(List<Codec> parts, String separator) {
        this.parts = parts;
        this.separator = Spelling.bytesOf(separator);
        widths = parts.stream().mapToInt(Codec::width).toArray();
        int[] varying = IntStream.range(0, widths.length)
                .filter(part -> widths[part] == 0)
                .toArray();
        free = varying.length == 0 ? widths.length - 1 : varying[0];
        if (varying.length > 1 && this.separator.length == 0) {
            throw refusal("without a separator, \"" + parts.get(varying[0]).field() + "\" and \""
                    + parts.get(varying[1]).field() + "\" could run together into the same key for different rows. Set"
                    + " one, or compute the key as one field.");
        }
        for (byte unit : this.separator) {
            if (varying.length > 1 && (unit == '%' || isDigit(unit))) {
                throw refusal("the separator can't hold %, a digit or A to F, which escape it.");
            }
        }
        if (parts.stream().map(Codec::field).distinct().count() < parts.size()) {
            throw new StageException("bad-key", "`rowKey` names a field twice.").atOption("rowKey");
        }
    }

    private static StageException refusal(String message) {
        return new StageException("bad-separator", message).atOption("separator");
    }

    List<Codec> parts() {
        return parts;
    }

    byte[] join(byte[][] values) {
        if (values.length == 1) {
            return values[0];
        }
        int room = 0;
        for (int part = 0; part < values.length; part++) {
            room += separator.length + values[part].length * (isEscaped(part) ? 3 : 1);
        }
        byte[] key = new byte[room];
        int end = 0;
        for (int part = 0; part < values.length; part++) {
            end = part == 0 ? 0 : append(separator, key, end);
            end = isEscaped(part) ? appendEscaped(values[part], key, end) : append(values[part], key, end);
        }
        return Arrays.copyOf(key, end);
    }

    private boolean isEscaped(int part) {
        return part > free && widths[part] == 0;
    }

    private static int append(byte[] value, byte[] key, int end) {
        System.arraycopy(value, 0, key, end, value.length);
        return end + value.length;
    }

    private int appendEscaped(byte[] value, byte[] key, int start) {
        int end = start;
        for (int index = 0; index < value.length; index++) {
            key[end++] = value[index];
            if (isEscape(value, index, value.length)
                    || (value[index] == separator[separator.length - 1] && isSeparator(key, end - separator.length))) {
                key[end - 1] = '%';
                key[end++] = (byte) HEX.toHighHexDigit(value[index]);
                key[end++] = (byte) HEX.toLowHexDigit(value[index]);
            }
        }
        return end;
    }

    /** @throws ValueException if {@link #join} can't have made the key */
    byte[][] split(byte[] key) {
        byte[][] values = new byte[widths.length][];
        int start = 0;
        for (int part = 0; part < free; part++) {
            require(isSeparator(key, start + widths[part]));
            values[part] = Arrays.copyOfRange(key, start, start + widths[part]);
            start += widths[part] + separator.length;
        }
        int end = key.length;
        for (int part = widths.length - 1; part > free; part--) {
            int cut = end - widths[part] - separator.length;
            while (widths[part] == 0 && cut >= start && !isSeparator(key, cut)) {
                cut--;
            }
            require(cut >= start && isSeparator(key, cut));
            values[part] = isEscaped(part)
                    ? unescape(key, cut + separator.length, end)
                    : Arrays.copyOfRange(key, cut + separator.length, end);
            end = cut;
        }
        values[free] = Arrays.copyOfRange(key, start, end);
        return values;
    }

    private void require(boolean fits) {
        if (!fits) {
            throw new ValueException("it does not have the " + widths.length + " parts of `rowKey`, divided by \""
                    + Spelling.of(separator) + "\"");
        }
    }

    private static byte[] unescape(byte[] key, int start, int end) {
        ByteArrayOutputStream value = new ByteArrayOutputStream(end - start);
        int index = start;
        while (index < end) {
            boolean escape = isEscape(key, index, end);
            value.write(escape ? HexFormat.fromHexDigits(new String(key, index + 1, 2, UTF_8)) : key[index]);
            index += escape ? 3 : 1;
        }
        return value.toByteArray();
    }

    private boolean isSeparator(byte[] key, int start) {
        int end = start + separator.length;
        return end <= key.length && Arrays.equals(key, start, end, separator, 0, separator.length);
    }

    private static boolean isEscape(byte[] bytes, int index, int end) {
        return bytes[index] == '%' && index + 2 < end && isDigit(bytes[index + 1]) && isDigit(bytes[index + 2]);
    }

    private static boolean isDigit(byte unit) {
        return (unit >= '0' && unit <= '9') || (unit >= 'A' && unit <= 'F');
    }
}
