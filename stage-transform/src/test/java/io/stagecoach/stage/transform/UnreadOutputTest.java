package io.stagecoach.stage.transform;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnreadOutputTest {
    @Test
    void aCaseMustBeReadOrDiscarded(@TempDir Path folder) {
        String stage = "type: switch, cases: {big: n > 1}, otherwise: main";
        Workbench bench = new Workbench(Workbench.batch(List.of("n"), 1, 2));
        assertThat(bench.run(folder, stage).message()).contains("no stage reads the output \"big\"");
        assertThat(bench.succeed(folder, stage + ", discard: big").rows).hasSize(1);
    }
}
