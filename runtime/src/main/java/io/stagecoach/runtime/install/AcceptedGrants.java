package io.stagecoach.runtime.install;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The file in {@code etc/policy.d/} that holds what the operator has accepted for one library. */
final class AcceptedGrants {
    private final String id;
    private final Path file;

    AcceptedGrants(Path home, String id) {
        this.id = id;
        this.file = home.resolve("etc").resolve("policy.d").resolve(id + ".policy");
    }

    boolean exist() {
        return Files.exists(file);
    }

    List<String> lines() throws IOException {
        return exist()
                ? Stream.of(Files.readString(file).split("\n", -1))
                        .map(String::strip)
                        .toList()
                : List.of();
    }

    /** Grants exactly these permissions. The codebase is written here, so a request has no say in whom they are for. */
    void replace(List<String> permissions) throws IOException {
        if (permissions.isEmpty()) {
            if (exist()) {
                Files.delete(file);
            }
            return;
        }
        Files.createDirectories(file.resolveSibling(""));
        Path next = file.resolveSibling("." + id + ".next");
        try {
            Files.writeString(
                    next, """
                    // Written by `stagecoach libs install`, and replaced by each upgrade. Your own grants go in security.policy.
                    grant codebase "file://${stagecoach.home}/user-libs/%s/-" {
                      %s
                    };
                    """.formatted(id, String.join("\n  ", permissions)), CREATE, TRUNCATE_EXISTING, SYNC);
            Files.move(next, file, ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(next);
        }
    }
}
