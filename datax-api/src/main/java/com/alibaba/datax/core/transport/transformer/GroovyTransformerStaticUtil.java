package com.alibaba.datax.core.transport.transformer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** The functions that the code of {@code dx_groovy} can call without an import. Both give lower-case hexadecimal. */
public final class GroovyTransformerStaticUtil {
    private GroovyTransformerStaticUtil() {}

    public static String md5(String text) {
        return hash("MD5", text);
    }

    public static String sha1(String text) {
        return hash("SHA-1", text);
    }

    private static String hash(String algorithm, String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance(algorithm).digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has " + algorithm, e);
        }
    }
}
