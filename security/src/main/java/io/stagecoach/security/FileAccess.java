package io.stagecoach.security;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * Actions on the file at a real path.
 *
 * @param spelled the path as the caller gave it
 */
record FileAccess(Path path, Path spelled, List<FileAction> actions) implements Access {
    static FileAccess of(Path path, FileAction action) {
        return new FileAccess(path, path, List.of(action));
    }

    @Override
    public String describe() {
        StringJoiner verbs = new StringJoiner(" and ");
        for (FileAction action : actions) {
            verbs.add(action.verb);
        }
        return verbs + " " + path;
    }

    @Override
    public String policyLine() {
        List<FileAction> granted = new ArrayList<>();
        for (FileAction action : actions) {
            granted.add(action == FileAction.INSPECT ? FileAction.READ : action);
        }
        return FileAction.policyLine(path.toString(), granted);
    }
}
