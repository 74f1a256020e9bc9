package io.stagecoach.stage.hbase;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hbase.thirdparty.com.google.common.base.Utf8;

/** Bytes as text, for names and keys in options: UTF-8, in which {@code \xHH} stands for any byte. */
final class Spelling {
    private static final Pattern ESCAPE = Pattern.compile("\\\\x(\\p{XDigit}{2})");

    private Spelling() {}

    static byte[] bytesOf(String text) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Matcher escape = ESCAPE.matcher(text);
        int done = 0;
        while (escape.find()) {
            bytes.writeBytes(text.substring(done, escape.start()).getBytes(UTF_8));
            bytes.write(HexFormat.fromHexDigits(escape.group(1)));
            done = escape.end();
        }
        bytes.writeBytes(text.substring(done).getBytes(UTF_8));
        return bytes.toByteArray();
    }

    static String of(byte[] bytes) {
        String text = new String(bytes, UTF_8);
        boolean plain = Utf8.isWellFormed(bytes)
                && text.chars().noneMatch(Character::isISOControl)
                && !ESCAPE.matcher(text).find();
        return plain ? text : Bytes.toStringBinary(bytes);
    }
}
