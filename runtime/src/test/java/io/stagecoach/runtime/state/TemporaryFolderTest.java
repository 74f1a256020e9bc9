package io.stagecoach.runtime.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;

class TemporaryFolderTest {
    /** Makes a folder with a file, names it, and waits to be killed. */
    static final class Holder {
        public static void main(String[] arguments) throws IOException {
            try (TemporaryFolder folder = new TemporaryFolder()) {
                System.out.println(
                        Files.writeString(folder.make().resolve("rows"), "1").getParent());
                System.out.println(System.in.read());
            }
        }

        private Holder() {}
    }

    private static Process startHolder() throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Djava.io.tmpdir=" + System.getProperty("java.io.tmpdir"),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Holder.class.getName())
                .start();
    }

    @Test
    void onlyTheFolderOfADeadProcessIsCleared() throws Exception {
        try (TemporaryFolder first = new TemporaryFolder();
                TemporaryFolder second = new TemporaryFolder();
                TemporaryFolder third = new TemporaryFolder();
                TemporaryFolder fourth = new TemporaryFolder()) {
            first.make();
            second.make();
            Process holder = startHolder();
            Path left = Path.of(holder.inputReader().readLine());
            third.make();
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(left)))
                    .isEqualTo("rwx------");

            holder.destroyForcibly().waitFor();
            fourth.make();
            assertThat(left.resolve("rows")).doesNotExist();
            assertThat(first.path()).exists();
        }
    }
}
