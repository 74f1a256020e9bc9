package io.stagecoach.security;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.Set;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Actions allowed on the files that a glob matches, and listing the folders in which they may be. */
final class PatternGrant implements Grant {
    private final Path folder;
    private final @Nullable Path spelledFolder;
    private final String glob;
    private final Set<FileAction> actions;
    private volatile @Nullable PathMatcher matcher;

    /**
     * @param folder the real path at which the glob starts
     * @param spelledFolder that folder as it was written, if a link that matches stands for the file it leads to
     */
    PatternGrant(Path folder, @Nullable Path spelledFolder, String glob, Set<FileAction> actions) {
        this.folder = folder;
        this.spelledFolder = spelledFolder;
        this.glob = glob;
        this.actions = actions;
    }

    /** The glob that matches this text alone. */
    static String literal(String text) {
        StringBuilder glob = new StringBuilder();
        for (int index = 0; index < text.length(); index++) {
            char unit = text.charAt(index);
            glob.append("\\*?[]{}".indexOf(unit) < 0 ? "" : "\\").append(unit);
        }
        return glob.toString();
    }

    Path folder() {
        return folder;
    }

    @Nullable
    Path spelledFolder() {
        return spelledFolder;
    }

    String glob() {
        return glob;
    }

    Set<FileAction> actions() {
        return actions;
    }

    @Override
    public boolean allows(Access access) {
        if (!(access instanceof FileAccess file)) {
            return false;
        }
        Path inner = inner(file);
        for (FileAction action : file.actions()) {
            boolean above = folder.startsWith(file.path());
            boolean allowed = switch (action) {
                case INSPECT -> above || (inner != null && depth(inner) <= depth());
                case CREATE_FOLDER ->
                    actions.contains(FileAction.WRITE)
                            && (above || (inner != null && (depth(inner) < depth() || matches(inner))));
                case READ, WRITE, DELETE, EXECUTE ->
                    lists(file) || (actions.contains(action) && inner != null && matches(inner));
            };
            if (!allowed) {
                return false;
            }
        }
        return true;
    }

    /** Whether the access is to list a folder that may hold matches. */
    boolean lists(FileAccess file) {
        Path inner = inner(file);
        return inner != null
                && actions.contains(FileAction.READ)
                && file.actions().equals(List.of(FileAction.READ))
                && depth(inner) < depth()
                && Files.isDirectory(file.path());
    }

    /** The file's path from the folder, or null if it is elsewhere. */
    private @Nullable Path inner(FileAccess file) {
        Path spelled = file.spelled();
        if (spelledFolder != null && spelled.startsWith(spelledFolder) && spelled.equals(spelled.normalize())) {
            return spelledFolder.relativize(spelled);
        }
        return file.path().startsWith(folder) ? folder.relativize(file.path()) : null;
    }

    private static int depth(Path inner) {
        return inner.toString().isEmpty() ? 0 : inner.getNameCount();
    }

    private int depth() {
        return glob.contains("**") ? Integer.MAX_VALUE : Path.of(glob).getNameCount();
    }

    private boolean matches(Path inner) {
        PathMatcher known = matcher;
        if (known == null) {
            try {
                // The JDK's "**/" needs at least one folder; a shell's matches none as well.
                known = folder.getFileSystem().getPathMatcher("glob:" + glob.replaceAll("(?<=^|/)\\*\\*/", "{**/,}"));
            } catch (PatternSyntaxException malformed) {
                return false;
            }
            matcher = known;
        }
        return depth(inner) > 0 && known.matches(inner);
    }

    @Override
    public String policyLine() {
        return FileAction.policyLine(
                folder.resolve(glob.replaceAll("\\\\(.)", "$1")).toString(), actions);
    }
}
