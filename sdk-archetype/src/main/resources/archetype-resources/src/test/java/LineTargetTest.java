package ${package};

import io.stagecoach.testkit.StageTester;
import io.stagecoach.testkit.TargetConformance;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.io.TempDir;

/** Inherits a test for each rule that a target must keep. */
class LineTargetTest extends TargetConformance {
    @TempDir
    Path folder;

    @Override
    protected StageTester stage() {
        return StageTester.of(LineTarget.class).option("path", folder.resolve("out.txt")).option("field", "text");
    }

    @Override
    protected Map<String, ?> row(int key, int version) {
        return Map.of("text", "line " + key + "." + version);
    }

    @Override
    protected Optional<Map<String, ?>> badRow() {
        return Optional.of(Map.of("text", "two\nlines"));
    }

    @Override
    protected List<Map<String, String>> written() throws IOException {
        return Files.readAllLines(folder.resolve("out.txt")).stream().map(line -> Map.of("text", line)).toList();
    }
}
