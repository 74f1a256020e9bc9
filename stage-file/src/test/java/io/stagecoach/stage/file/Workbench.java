package io.stagecoach.stage.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.runtime.Stagecoach;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.pipeline.Pipeline;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** A folder in which pipelines run. */
record Workbench(Path folder) {
    Path write(String name, String text) throws IOException {
        return write(name, text.getBytes(UTF_8));
    }

    Path write(String name, byte[] bytes) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.write(folder.resolve(name), bytes);
    }

    String read(String name) throws IOException {
        try (InputStream in = Files.newInputStream(folder.resolve(name))) {
            return new String((name.endsWith(".gz") ? new GZIPInputStream(in) : in).readAllBytes(), UTF_8);
        }
    }

    List<String> list(String name) throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve(name))) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    /** Runs a file-source into a file-target, each with the given options. */
    Report copy(String source, String target) {
        return run("""
                parallelism: 1
                stages:
                  - {id: in, type: file-source, %s}
                  - {id: out, type: file-target, %s}
                """.formatted(source, target));
    }

    Report run(String yaml) {
        return run(yaml, InputStream.nullInputStream(), OutputStream.nullOutputStream());
    }

    Report run(String yaml, InputStream in, OutputStream out) {
        try (Stagecoach stagecoach = Stagecoach.builder()
                .trusted(getClass().getClassLoader())
                .state(folder.resolve("state"))
                .standardStreams(in, out)
                .build()) {
            return stagecoach.run(Pipeline.parse(yaml, folder, Map.of()));
        }
    }

    static void succeeds(Report report) {
        assertThat(report.status()).as(report.toString()).isEqualTo(Report.Status.SUCCEEDED);
    }

    static byte[] gzip(String... members) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (String member : members) {
            try (OutputStream out = new GZIPOutputStream(bytes)) {
                out.write(member.getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }
}
