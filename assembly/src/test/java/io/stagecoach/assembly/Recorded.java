package io.stagecoach.assembly;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file of the project that is made from the build's output. */
final class Recorded {
    private Recorded() {}

    /** @param meaning what a difference means */
    static void expect(Path file, String current, String meaning) throws IOException {
        if (Boolean.getBoolean("record")) {
            Files.writeString(file, current);
        }
        assertThat(file)
                .as("%s To record it, run this test with -Drecord=true.", meaning)
                .hasContent(current);
    }
}
