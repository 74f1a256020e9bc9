package io.stagecoach.stage.file;

import io.stagecoach.api.StageException;
import io.stagecoach.formats.Limits;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Finds the files that a path names. */
final class Glob {
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

    /** A run holds each file's name and progress in memory, and in every checkpoint. */
    private static final long MOST_FILES = Runtime.getRuntime().maxMemory() / 2048;

    private Glob() {}

    /** @param version null if it is a stream, as {@link FilePlace#isStream} says */
    record Match(Path path, @Nullable FileVersion version) {
        boolean stream() {
            return version == null;
        }
    }

    /**
     * The files in order of name, at least one. What exists is taken literally, so a folder's name may hold brackets.
     * As in a shell, names that start with a dot match only a pattern that has such a part.
     */
    static List<Match> expand(Path path) throws IOException {
        if (Files.isDirectory(path)) {
            throw problem(path + " is a folder. Name the files in it, as in " + path.resolve("*.csv") + ".");
        }
        if (Files.exists(path)) {
            return List.of(new Match(path, FilePlace.isStream(path) ? null : FileVersion.of(path)));
        }
        Path absolute = path.toAbsolutePath();
        Path folder = FilePlace.existingFolderAbove(absolute);
        Path pattern = absolute.subpath(folder.getNameCount(), absolute.getNameCount());
        if (!WILDCARD.matcher(pattern.toString()).find()) {
            throw problem("the file " + path + " does not exist.");
        }
        List<Match> files = walk(folder, pattern);
        if (files.isEmpty()) {
            throw problem("no file matches " + path + ".");
        }
        if (files.size() > MOST_FILES) {
            throw new StageException(
                            "too-many-files",
                            path + " matches more than the limit of " + MOST_FILES + " files. " + Limits.MORE_HEAP
                                    + ".")
                    .atOption("path");
        }
        files.sort(Comparator.comparing(Match::path));
        return files;
    }

    private static List<Match> walk(Path folder, Path pattern) throws IOException {
        String text = pattern.toString().replace(pattern.getFileSystem().getSeparator(), "/");
        PathMatcher matcher = matcher(folder, text);
        boolean hidden = text.startsWith(".") || text.contains("/.");
        int depth = text.contains("**") ? Integer.MAX_VALUE : pattern.getNameCount();
        List<Match> files = new ArrayList<>();
        Files.walkFileTree(folder, EnumSet.of(FileVisitOption.FOLLOW_LINKS), depth, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes attributes) {
                return inner.equals(folder) || isShown(inner) ? FileVisitResult.CONTINUE : FileVisitResult.SKIP_SUBTREE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (!attributes.isDirectory() && isShown(file) && matcher.matches(folder.relativize(file))) {
                    boolean stream = attributes.isOther() || FilePlace.isDescriptor(file);
                    files.add(new Match(file, stream ? null : FileVersion.of(attributes)));
                }
                return files.size() > MOST_FILES ? FileVisitResult.TERMINATE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
                if (e instanceof FileSystemLoopException || !isShown(file)) {
                    return FileVisitResult.CONTINUE;
                }
                throw e;
            }

            private boolean isShown(Path file) {
                String name = String.valueOf(file.getFileName());
                return !name.startsWith(hidden ? Journal.TEMPORARY_PREFIX : ".");
            }
        });
        return files;
    }

    private static PathMatcher matcher(Path folder, String pattern) {
        try {
            // The JDK's "**/" needs at least one folder; a shell's matches none as well.
            return folder.getFileSystem().getPathMatcher("glob:" + pattern.replaceAll("(?<=^|/)\\*\\*/", "{**/,}"));
        } catch (PatternSyntaxException e) {
            throw problem("\"" + pattern + "\" is no file in " + folder + ", and no valid pattern: "
                    + e.getDescription() + ".");
        }
    }

    private static StageException problem(String message) {
        return new StageException("file-missing", message).atOption("path");
    }
}
