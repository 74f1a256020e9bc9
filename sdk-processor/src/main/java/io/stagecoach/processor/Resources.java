package io.stagecoach.processor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import javax.annotation.processing.Filer;
import javax.lang.model.element.Element;
import javax.tools.StandardLocation;

/** The files beside the compiled classes. */
record Resources(Filer filer) {
    /** A file's text; nothing if it is missing, which the compiler can only tell by failing to open it. */
    Optional<String> read(StandardLocation location, String path) {
        try (InputStream in = filer.getResource(location, "", path).openInputStream()) {
            return Optional.of(new String(in.readAllBytes(), UTF_8));
        } catch (IOException missing) {
            return Optional.empty();
        }
    }

    void write(String path, String text, Element... origins) throws IOException {
        try (OutputStream out = filer.createResource(StandardLocation.CLASS_OUTPUT, "", path, origins)
                .openOutputStream()) {
            out.write(text.getBytes(UTF_8));
        }
    }
}
