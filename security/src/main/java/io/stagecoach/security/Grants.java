package io.stagecoach.security;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** An immutable set of rights. Links in a path are resolved when the right is added. */
public final class Grants {
    private static final Grants NONE = new Grants(List.of(), "the policy file", "grant");

    private final List<Grant> grants;
    private final String policyName;
    private final String blockHeader;

    /** The last two parameters tell an operator where a missing line belongs. */
    Grants(List<Grant> grants, String policyName, String blockHeader) {
        this.grants = List.copyOf(grants);
        this.policyName = policyName;
        this.blockHeader = blockHeader;
    }

    /** No rights. */
    public static Grants none() {
        return NONE;
    }

    /** These rights, and reading a file or everything in a folder. */
    public Grants withReadable(Path path) {
        return with(List.of(new FileGrant(RealPaths.of(path), Reach.DESCENDANTS, Set.of(FileAction.READ))));
    }

    /** These rights, and reading, writing and deleting everything in a folder, which need not exist yet. */
    public Grants withWritable(Path folder) {
        Set<FileAction> actions = Set.of(FileAction.READ, FileAction.WRITE, FileAction.DELETE);
        return with(List.of(new FileGrant(RealPaths.of(folder), Reach.DESCENDANTS, actions)));
    }

    Grants plus(Grants other) {
        return with(other.grants);
    }

    private Grants with(List<Grant> more) {
        List<Grant> all = new ArrayList<>(grants);
        all.addAll(more);
        return new Grants(all, policyName, blockHeader);
    }

    boolean allows(Access access) {
        for (Grant grant : grants) {
            if (grant.allows(access)) {
                return true;
            }
        }
        return false;
    }

    String advice(String policyLine) {
        return "  To allow it, add this to " + policyName + ":\n    " + blockHeader + " {\n      " + policyLine
                + "\n    };";
    }
}
