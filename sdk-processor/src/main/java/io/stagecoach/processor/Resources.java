package io.stagecoach.processor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import javax.annotation.processing.Filer;
import javax.lang.model.element.Element;
import javax.tools.StandardLocation;

/** The files beside the compiled classes. */
record Resources(Filer filer) {
    private static final String PROBE = "META-INF/stagecoach.probe";

    /** A file's text; nothing if it is missing, which the compiler can only tell by failing to open it. */
    Optional<String> read(StandardLocation location, String path) {
        Optional<Path> root = location == StandardLocation.CLASS_OUTPUT ? rootWithoutOutputFolder() : Optional.empty();
        try (InputStream in = root.isPresent()
                ? Files.newInputStream(root.get().resolve(path))
                : filer.getResource(location, "", path).openInputStream()) {
            return Optional.of(new String(in.readAllBytes(), UTF_8));
        } catch (IOException missing) {
            return Optional.empty();
        }
    }

    void write(String path, String text, Element... origins) throws IOException {
        Optional<Path> root = rootWithoutOutputFolder();
        if (root.isPresent()) {
            Path file = root.get().resolve(path);
            Files.createDirectories(file.getParent());
            Files.writeString(file, text);
            return;
        }
        try (OutputStream out = filer.createResource(StandardLocation.CLASS_OUTPUT, "", path, origins)
                .openOutputStream()) {
            out.write(text.getBytes(UTF_8));
        }
    }

    /** The working folder, if javac has no {@code -d}: it would then drop the folders from a resource's path. */
    private Optional<Path> rootWithoutOutputFolder() {
        try {
            URI probe =
                    filer.getResource(StandardLocation.CLASS_OUTPUT, "", PROBE).toUri();
            return "file".equals(probe.getScheme()) && !probe.getPath().endsWith(PROBE)
                    ? Optional.ofNullable(Path.of(probe).getParent())
                    : Optional.empty();
        } catch (IOException missing) {
            return Optional.empty();
        }
    }
}
