package io.stagecoach.security;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** What a policy sets above all grants: the limit on what pipelines may name, and the protected files. */
final class Bounds {
    final String policyName;

    /** Null if the policy has no {@code limit} block. */
    final @Nullable List<Grant> limit;

    final List<Protected> files;

    /**
     * A file, or a folder with all that is in it. A last name such as {@code *.yaml} stands for all with that ending.
     *
     * @param hidden whether reading is ruled out, as well as changing
     * @param what its name in messages
     */
    record Protected(Path path, boolean hidden, String what) {
        boolean bars(FileAccess access) {
            for (FileAction action : access.actions()) {
                boolean changes = action == FileAction.WRITE || action == FileAction.DELETE;
                // Moving a folder above it would take it out of protection.
                if (covers(access.path())
                        ? changes || action == FileAction.CREATE_FOLDER || (hidden && action != FileAction.INSPECT)
                        : changes && path.startsWith(access.path())) {
                    return true;
                }
            }
            return false;
        }

        private boolean covers(Path file) {
            String name = String.valueOf(path.getFileName());
            return name.startsWith("*")
                    ? Objects.equals(file.getParent(), path.getParent())
                            && file.toString().endsWith(name.substring(1))
                    : file.startsWith(path);
        }

        boolean isNamedBy(Grant grant) {
            if (grant instanceof FileGrant file) {
                return file.path().startsWith(path) || file.reach() == Reach.ITSELF;
            }
            return grant instanceof PatternGrant pattern && pattern.folder().startsWith(path);
        }
    }

    Bounds(String policyName, @Nullable List<Grant> limit) {
        this(policyName, limit, new CopyOnWriteArrayList<>());
    }

    /** @param files may be shared with other bounds */
    Bounds(String policyName, @Nullable List<Grant> limit, List<Protected> files) {
        this.files = files;
        this.policyName = policyName;
        this.limit = limit;
    }

    static Bounds none() {
        return new Bounds("the policy file", null);
    }

    /** Protects the file that a path leads to and, if the path is a link, that too. */
    synchronized void protect(Path path, boolean hidden, String what) {
        add(RealPaths.of(path), hidden, what);
        if (Files.isSymbolicLink(path)) {
            add(RealPaths.ofEntry(path), hidden, what);
        }
    }

    private void add(Path real, boolean hidden, String what) {
        for (Protected known : files) {
            if (known.path().equals(real) && known.hidden() == hidden) {
                return;
            }
        }
        files.add(new Protected(real, hidden, what));
    }

    /** The name of what the access would touch, or null if that is nothing protected. */
    @Nullable
    String protectionOf(FileAccess access) {
        for (Protected file : files) {
            if (file.bars(access)) {
                return file.what();
            }
        }
        return null;
    }

    /** Whether one of the grants allows the access and names everything protected that it touches. */
    boolean isOpenedBy(List<Grant> grants, FileAccess access) {
        for (Grant grant : grants) {
            boolean opens = grant.allows(access);
            for (Protected file : files) {
                opens = opens && (!file.bars(access) || file.isNamedBy(grant));
            }
            if (opens) {
                return true;
            }
        }
        return false;
    }

    /** A file beyond the limit can be seen, so that using it ends in a denial and not in "no such file". */
    boolean isWithinLimit(Access access) {
        return limit == null
                || (access instanceof FileAccess file && file.actions().equals(List.of(FileAction.INSPECT)))
                || Grant.anyAllows(limit, access);
    }

    String advice(String blockHeader, List<String> lines) {
        return "  To allow " + (lines.size() == 1 ? "it" : "them") + ", add this to " + policyName + ":\n    "
                + blockHeader + " {\n      " + String.join("\n      ", lines) + "\n    };";
    }

    String adviceOnLimit(String line) {
        return "  That is beyond the policy's limit on what a pipeline may name.\n" + advice("limit", List.of(line));
    }
}
