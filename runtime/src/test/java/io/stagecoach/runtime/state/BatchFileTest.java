package io.stagecoach.runtime.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stagecoach.api.Batch;
import io.stagecoach.api.StageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BatchFileTest {
    @TempDir
    Path folder;

    @Test
    void everyBatchComesBackAsItWas() {
        Random random = new Random(7);
        List<Batch> batches = IntStream.range(0, 200)
                .mapToObj(index -> RandomValues.batch(random).withKey("key " + index))
                .toList();
        try (BatchFile file = BatchFile.create(folder.resolve("f"))) {
            batches.forEach(file::add);
        }

        try (BatchFile file = BatchFile.open(folder.resolve("f"))) {
            assertThat(file)
                    .map(BatchFileTest::content)
                    .isEqualTo(batches.stream().map(BatchFileTest::content).toList());
        }
    }

    @Test
    void damageAnywhereIsNoticed() throws IOException {
        Random random = new Random(11);
        Path path = folder.resolve("f");
        try (BatchFile file = BatchFile.create(path)) {
            file.add(RandomValues.batch(random));
        }
        byte[] whole = Files.readAllBytes(path);

        for (int round = 0; round < 200; round++) {
            byte[] damaged = Arrays.copyOf(whole, round % 2 == 0 ? whole.length : 1 + random.nextInt(whole.length - 1));
            damaged[random.nextInt(damaged.length)] ^= (byte) (1 + random.nextInt(255));
            Files.write(path, damaged);
            try (BatchFile file = BatchFile.open(path)) {
                assertThatThrownBy(() -> file.iterator().next()).isInstanceOf(StageException.class);
            }
        }
    }

    private static List<Object> content(Batch batch) {
        List<Object> content = new ArrayList<>(List.of(batch.key(), batch.schema()));
        batch.forEach(row -> content.add(List.of(row.operation(), RandomValues.comparable(row.toMap()))));
        return content;
    }
}
