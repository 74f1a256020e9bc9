package io.stagecoach.assembly;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** The distribution's archive, which is unpacked only once, since that takes longer than most tests. */
final class Distribution {
    private static Path unpacked;

    private Distribution() {}

    /** The copies share their jars, so a test may delete one but must not write to it. */
    static synchronized void copyTo(Path home) throws Exception {
        if (unpacked == null) {
            Path folder = Files.createTempDirectory("stagecoach-distribution-");
            Runtime.getRuntime().addShutdownHook(new Thread(() -> FileUtils.deleteQuietly(folder.toFile())));
            Installation.untar(Path.of("target/stagecoach.tar.gz"), folder);
            unpacked = folder.resolve("stagecoach");
        }
        try (Stream<Path> files = Files.walk(unpacked)) {
            for (Path file : files.toList()) {
                Path copy = home.resolve(unpacked.relativize(file));
                if (file.toString().endsWith(".jar")) {
                    Files.createLink(copy, file);
                } else {
                    Files.copy(file, copy, StandardCopyOption.COPY_ATTRIBUTES);
                }
            }
        }
    }
}
