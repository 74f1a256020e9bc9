package io.stagecoach.security;

import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;

/** Proves that forbidden calls are denied, so that a new JDK can't turn the guard off unnoticed. */
final class SelfTest implements Callable<Boolean> {
    /** A folder, so that nothing is read or written if the guard fails. */
    private static final String FORBIDDEN = "/";

    private SelfTest() {}

    static void run(Owners owners) throws Exception {
        if (!owners.scope().call(Identity.ofLibrary("self-test", Grants.none()), new SelfTest())) {
            throw new IllegalStateException("a forbidden call was not denied");
        }
    }

    @Override
    public Boolean call() {
        return isDenied(true) && isDenied(false);
    }

    private static boolean isDenied(boolean throughStream) {
        try {
            if (throughStream) {
                new FileInputStream(FORBIDDEN).close();
            } else {
                Files.newOutputStream(Path.of(FORBIDDEN)).close();
            }
            return false;
        } catch (PermissionDeniedException expected) {
            return true;
        } catch (IOException reachedTheSystem) {
            return false;
        }
    }
}
