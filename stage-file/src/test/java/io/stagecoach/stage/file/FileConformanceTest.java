package io.stagecoach.stage.file;

import io.stagecoach.testkit.SourceConformance;
import io.stagecoach.testkit.StageTester;
import io.stagecoach.testkit.TargetConformance;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.io.TempDir;

class FileConformanceTest {
    @TempDir
    Path folder;

    /** Twenty rows in two files. */
    abstract class Reading extends SourceConformance {
        private final String extension;
        private final String header;
        private final IntFunction<String> line;

        Reading(String extension, String header, IntFunction<String> line) {
            this.extension = extension;
            this.header = header;
            this.line = line;
        }

        @BeforeEach
        void writeFiles() throws IOException {
            for (int first : List.of(0, 10)) {
                Files.writeString(
                        folder.resolve("from-" + first + extension),
                        IntStream.range(first, first + 10)
                                .mapToObj(line)
                                .collect(Collectors.joining("\n", header, "\n")));
            }
        }

        @Override
        protected StageTester stage() {
            return StageTester.of(FileSource.class).folder(folder).option("path", "from-*" + extension);
        }

        @Override
        protected Optional<List<? extends Map<String, ?>>> expectedRows() {
            return Optional.of(IntStream.range(0, 20)
                    .mapToObj(id -> Map.of("id", id, "name", "n" + id))
                    .toList());
        }

        @Override
        protected Optional<StageTester> brokenStage() {
            return Optional.of(stage().option("path", "missing" + extension));
        }
    }

    @Nested
    class CsvSource extends Reading {
        CsvSource() {
            super(".csv", "id,name\n", id -> id + ",n" + id);
        }

        @Override
        protected StageTester stage() {
            return super.stage().option("types", Map.of("id", "integer"));
        }
    }

    @Nested
    class JsonLinesSource extends Reading {
        JsonLinesSource() {
            super(".jsonl", "", id -> "{\"id\": " + id + ", \"name\": \"n" + id + "\"}");
        }
    }

    abstract class Writing extends TargetConformance {
        private final String name;

        Writing(String name) {
            this.name = name;
        }

        @Override
        protected StageTester stage() {
            return StageTester.of(FileTarget.class).option("path", folder.resolve(name));
        }

        @Override
        protected List<Map<String, Object>> written() {
            Path file = folder.resolve(name);
            return Files.exists(file)
                    ? StageTester.of(FileSource.class)
                            .option("path", file)
                            .run()
                            .rows()
                    : List.of();
        }

        @Override
        protected Optional<StageTester> brokenStage() throws IOException {
            return Optional.of(stage().option(
                            "path", Files.createFile(folder.resolve("plain")).resolve(name)));
        }
    }

    @Nested
    class CsvTarget extends Writing {
        CsvTarget() {
            super("out.csv");
        }
    }

    @Nested
    class CompressedJsonTarget extends Writing {
        CompressedJsonTarget() {
            super("out.json.gz");
        }
    }
}
