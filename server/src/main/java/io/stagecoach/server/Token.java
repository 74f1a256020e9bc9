package io.stagecoach.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.runtime.state.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.Base64;

/** The secret that every call to the API carries. */
final class Token {
    private static final int RANDOM_BYTES = 32;
    private static final int LEAST_CHARACTERS_ON_A_NETWORK = 16;

    private Token() {}

    /**
     * The one that the operator gave, or else the one in the file, which is made if it is missing.
     *
     * @throws IllegalArgumentException if it won't do
     */
    static String of(String given, Path file, boolean local) throws IOException {
        if (given.isEmpty() && Files.notExists(file)) {
            byte[] random = new byte[RANDOM_BYTES];
            new SecureRandom().nextBytes(random);
            PrivateFiles.replace(
                    file, (Base64.getUrlEncoder().withoutPadding().encodeToString(random) + "\n").getBytes(UTF_8));
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        }
        String token = (given.isEmpty() ? Files.readString(file) : given).strip();
        String source = given.isEmpty() ? file.toString() : "STAGECOACH_TOKEN";
        if (!token.matches("[!-~]{1,1000}")) {
            throw new IllegalArgumentException(source + " must hold up to 1,000 ASCII characters, without spaces.");
        } else if (!local && token.length() < LEAST_CHARACTERS_ON_A_NETWORK) {
            throw new IllegalArgumentException("Off loopback, " + source + " must hold at least "
                    + LEAST_CHARACTERS_ON_A_NETWORK + " characters.");
        }
        return token;
    }
}
