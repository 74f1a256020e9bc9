package io.stagecoach.server.libraries;

import static java.util.Objects.requireNonNull;

import io.stagecoach.runtime.install.StageArchive;
import io.stagecoach.runtime.state.Digest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What some files and folders look like from outside.
 *
 * @param changed when the last of them was written, moved or copied
 */
record Stamp(String digest, Instant changed) {
    static final Stamp ABSENT = new Stamp("", Instant.EPOCH);

    static Stamp of(Path... roots) {
        List<String> marks = new ArrayList<>();
        Instant changed = Instant.EPOCH;
        for (Path root : roots) {
            try (Stream<Path> tree = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
                for (Path file :
                        tree.limit(StageArchive.MAX_ENTRIES + 1).sorted().toList()) {
                    // An archive sets its files' modification times, but not this one.
                    Map<String, Object> seen = Files.readAttributes(file, "unix:ctime,size,ino");
                    Instant time = ((FileTime) requireNonNull(seen.get("ctime"))).toInstant();
                    changed = time.isAfter(changed) ? time : changed;
                    marks.add(file + " " + time + " " + seen.get("size") + " " + seen.get("ino"));
                }
            } catch (IOException | UncheckedIOException e) {
                if (Files.exists(root, LinkOption.NOFOLLOW_LINKS)) {
                    marks.add(e.toString());
                }
            }
        }
        return marks.isEmpty() ? ABSENT : new Stamp(Digest.of(marks.toArray(new String[0])), changed);
    }
}
