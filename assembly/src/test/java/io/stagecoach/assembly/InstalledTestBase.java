package io.stagecoach.assembly;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an installation of its own, under a path with a space. */
@Timeout(300)
abstract class InstalledTestBase {
    static final String JDKS = "io.stagecoach.assembly.Installation#jdks";

    Installation installed;

    @BeforeEach
    void unpack(@TempDir Path folder) throws Exception {
        installed = new Installation(folder.resolve("my data"));
    }
}
