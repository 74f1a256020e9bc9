package io.stagecoach.security;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Works out the grants that a path in a stage's options stands for. */
final class OptionPaths {
    /** A target puts its table's name in this place. */
    private static final String TABLE = "${table}";

    private static final String TEMPORARY_FILES = ".stagecoach-*";
    private static final int MOST_LINKS = 40;

    private OptionPaths() {}

    static List<Grant> grants(Path option, Grants.Use use) {
        Path path = option.toAbsolutePath();
        Path real = RealPaths.of(path);
        Set<FileAction> actions = use == Grants.Use.READ ? Set.of(FileAction.READ) : FileAction.CHANGING;
        List<Grant> grants = new ArrayList<>();
        grants.add(new FileGrant(real, use == Grants.Use.DATABASE ? Reach.ITSELF : Reach.DESCENDANTS, actions));
        addLinks(path, grants);
        Path fixed = fixedPart(path, use);
        Path parent = real.getParent();
        if (!fixed.equals(path)) {
            addPattern(fixed, fixed.relativize(path).toString(), use, grants);
        } else if (use != Grants.Use.READ && parent != null && (Files.isRegularFile(real) || !Files.exists(real))) {
            String name = PatternGrant.literal(String.valueOf(real.getFileName()));
            String beside = use == Grants.Use.DATABASE
                    ? "{" + name.replace(",", "\\,") + "}{-journal,-wal,-shm,.wal,.*.db,.mv.db.*}"
                    : "{" + TEMPORARY_FILES + "," + name.replace(",", "\\,") + ".tmp}";
            grants.add(new PatternGrant(parent, null, beside, actions));
        }
        return grants;
    }

    private static void addPattern(Path fixed, String pattern, Grants.Use use, List<Grant> grants) {
        Path folder = RealPaths.of(fixed);
        if (use == Grants.Use.READ) {
            grants.add(new PatternGrant(folder, fixed, pattern.replace(TABLE, "*"), Set.of(FileAction.READ)));
            return;
        }
        String glob = PatternGrant.literal(pattern)
                .replace(PatternGrant.literal(TABLE), "\0")
                .replaceAll("\0+", "*");
        String temporary = glob.substring(0, glob.lastIndexOf('/') + 1) + TEMPORARY_FILES;
        for (String files : List.of(glob, glob + ".tmp", temporary)) {
            grants.add(new PatternGrant(folder, null, files, FileAction.CHANGING));
        }
    }

    /** A stage may follow the links by itself, to replace the file and keep them. */
    private static void addLinks(Path path, List<Grant> grants) {
        Path link = path;
        try {
            for (int links = 0; links < MOST_LINKS && Files.isSymbolicLink(link); links++) {
                grants.add(new FileGrant(RealPaths.ofEntry(link), Reach.ITSELF, Set.of(FileAction.INSPECT)));
                link = link.resolveSibling(Files.readSymbolicLink(link));
            }
        } catch (IOException removed) {
            // The stage will find it missing.
        }
    }

    /** The folder at which a pattern starts, or the whole path if it is none. What exists is taken literally. */
    private static Path fixedPart(Path path, Grants.Use use) {
        Path fixed = Objects.requireNonNull(path.getRoot());
        for (Path name : path) {
            Path next = fixed.resolve(name);
            String text = name.toString();
            if (text.contains(TABLE) || (use == Grants.Use.READ && hasWildcard(text) && !Files.exists(next))) {
                return fixed;
            }
            fixed = next;
        }
        return path;
    }

    private static boolean hasWildcard(String name) {
        return name.contains("*") || name.contains("?") || name.contains("[") || name.contains("{");
    }

    /** What any use of the path begins with. */
    static FileAccess firstAccess(Path option, Grants.Use use) {
        return FileAccess.of(RealPaths.of(option), use == Grants.Use.READ ? FileAction.READ : FileAction.WRITE);
    }

    /** @param withFolder whether to include the folder in which a target keeps its temporary files */
    static String policyLine(Path option, Grants.Use use, boolean withFolder) {
        Path path = option.toAbsolutePath();
        Path fixed = fixedPart(path, use);
        Path target = RealPaths.of(fixed);
        if (!fixed.equals(path) || Files.isDirectory(target)) {
            target = target.resolve("-");
        } else if (use != Grants.Use.READ && withFolder) {
            target = target.resolveSibling("*");
        }
        return FileAction.policyLine(
                target.toString(), use == Grants.Use.READ ? Set.of(FileAction.READ) : FileAction.CHANGING);
    }
}
