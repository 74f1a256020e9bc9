package io.stagecoach.cli;

import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.text.Normalizer;
import java.text.NumberFormat;
import java.util.Calendar;
import java.util.logging.LogManager;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/**
 * Sets up the parts of the JDK that a database driver's first login needs. That is a quarter of a short run, and a spare
 * core can do it while the pipeline is being read.
 */
final class WarmUp {
    private static final int SCRAM_ITERATIONS = 4096;

    private WarmUp() {}

    @SuppressWarnings("ReturnValueIgnored")
    static void forLogins() {
        LogManager.getLogManager();
        NumberFormat.getInstance();
        byte[] salt = new byte[16];
        new SecureRandom().nextBytes(salt);
        Normalizer.normalize("a", Normalizer.Form.NFKC);
        try {
            SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                    .generateSecret(new PBEKeySpec(new char[] {'a'}, salt, SCRAM_ITERATIONS, 256));
        } catch (GeneralSecurityException e) {
            // A driver that needs this will say so.
        }
        Calendar.getInstance();
    }
}
