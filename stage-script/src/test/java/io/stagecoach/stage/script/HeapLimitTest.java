package io.stagecoach.stage.script;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HeapLimitTest {
    @Test
    void onlyAThreadThatCouldHaveFilledTheHeapIsBlamed() {
        HeapLimit limit = new HeapLimit(() -> 0.9);
        assertThat(limit.isReached()).isFalse();
        assertThat(limit.isReached()).isFalse();

        for (int part = 0; part < 200; part++) {
            assertThat(new byte[(int) (Runtime.getRuntime().maxMemory() / 1000)])
                    .isNotEmpty();
        }
        assertThat(limit.isReached()).isTrue();
    }
}
