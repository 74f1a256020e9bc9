package io.stagecoach.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class TableTest {
    @Test
    void columnsStayAlignedAfterAControlCharacter() {
        Table table = Table.ofRows(List.of(new TreeMap<>(Map.of("a", "x\r\ny", "b", 1))));

        assertThat(Console.harmless(table.toString()).lines()).containsExactly("a         b", "x\\x0d\\ny  1");
    }
}
