package io.stagecoach.testkit;

import io.stagecoach.api.*;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Emits the text of a file. */
@Stage(name = "peek")
public final class Peek implements Source {
    /**
     * @param path a path, which is granted
     * @param name the same as text, which is not
     * @param pooled whether the JVM's shared threads read it
     */
    public record Config(Optional<Path> path, Optional<String> name, boolean pooled) {}

    private final Config config;

    public Peek(Config config) {
        this.config = config;
    }

    @Override
    public Offset produce(Offset offset, int batchSize, BatchMaker out) {
        out.add()
                .set(
                        "text",
                        config.pooled()
                                ? CompletableFuture.supplyAsync(this::read).join()
                                : read());
        out.noMoreData();
        return offset;
    }

    private String read() {
        try {
            return Files.readString(
                    config.path().orElseGet(() -> Path.of(config.name().orElseThrow())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
