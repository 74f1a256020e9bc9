package io.stagecoach.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class OffsetTest {
    @Test
    void onlyTheStartGivesTheFallback() {
        assertThat(Offset.START.asLong(7)).isEqualTo(7);
        assertThat(Offset.of(Long.MIN_VALUE).asLong(7)).isEqualTo(Long.MIN_VALUE);
        assertThat(Offset.of("").asText("first")).isEmpty();
        assertThat(Offset.of("").isStart()).isFalse();
    }

    @Test
    void namedValuesAreKeptInOrderOfName() {
        Offset offset =
                Offset.START.with("row", 1).with("page", "abc").with("row", 2).with("file", "f");

        assertThat(offset.values()).hasToString("{file=f, page=abc, row=2}");
        assertThat(offset).isEqualTo(new Offset(Map.of("file", "f", "page", "abc", "row", "2")));
        assertThat(offset.getLong("row", 0)).isEqualTo(2);
    }
}
