package io.stagecoach.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs in a JVM that has the guard's agent. */
class GuardedIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aMissingGrantFailsTheTestWithTheLineToAdd(boolean pooled) throws IOException {
        Path file = Files.writeString(folder.resolve("note"), "hello").toRealPath();
        StageTester tester = StageTester.of(Peek.class).option("name", file).option("pooled", pooled);
        assertThatThrownBy(tester::run)
                .hasMessageContainingAll(
                        "may not read " + file,
                        "add this to the resource META-INF/stagecoach/permissions.policy:\n    grant {",
                        "permission java.io.FilePermission \"" + file + "\", \"read\";");
        assertThat(file).as("the test itself may read it").hasContent("hello");
    }

    @Test
    void whatTheLibraryAsksForIsGranted() throws IOException {
        Path asked = Files.createDirectories(Path.of("target", "asked").toAbsolutePath());
        Path file = Files.writeString(Files.createTempFile(asked, "note", ""), "hello");
        try {
            assertThat(StageTester.of(Peek.class).option("name", file).run().rows())
                    .containsExactly(Map.of("text", "hello"));
        } finally {
            Files.delete(file);
        }
    }

    @Test
    void aPathInTheOptionsIsGranted() throws IOException {
        Path file = Files.writeString(folder.resolve("note"), "hello");
        assertThat(StageTester.of(Peek.class).option("path", file).run().rows())
                .containsExactly(Map.of("text", "hello"));
    }

    @Test
    void aSuiteNeedsNoGrantsOfItsOwn() {
        Verdicts.of(Suite.class)
                .passedAllBut(
                        "failsWhenItCannotWork",
                        "givesTheExpectedRows",
                        "splitsCoverTheDataOnce",
                        "stopsWhenCancelledWhileWaiting")
                .skipped("splitsCoverTheDataOnce", "They don't overlap");
    }

    static class Suite extends SourceConformance {
        @Override
        protected StageTester stage() {
            return StageTester.of(Sources.Numbers.class).option("flaw", "none").option("incremental", true);
        }
    }
}
