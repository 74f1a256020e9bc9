package io.stagecoach.security;

import java.nio.file.Path;
import java.util.Set;

/** Actions allowed on a real path and, depending on the reach, on what lies below it. */
record FileGrant(Path path, Reach reach, Set<FileAction> actions) implements Grant {
    @Override
    public boolean allows(Access access) {
        if (!(access instanceof FileAccess file)) {
            return false;
        }
        for (FileAction action : file.actions()) {
            if (!allows(file.path(), action)) {
                return false;
            }
        }
        return true;
    }

    private boolean allows(Path file, FileAction action) {
        boolean covered = reach.covers(path, file);
        if (action == FileAction.INSPECT) {
            return covered || path.startsWith(file);
        }
        if (action == FileAction.CREATE_FOLDER) {
            return actions.contains(FileAction.WRITE) && (covered || path.startsWith(file));
        }
        return covered && actions.contains(action);
    }

    @Override
    public String policyLine() {
        String target = switch (reach) {
            case ITSELF -> path.toString();
            case CHILDREN -> path.resolve("*").toString();
            case DESCENDANTS ->
                path.getParent() == null ? "<<ALL FILES>>" : path.resolve("-").toString();
        };
        return FileAction.policyLine(target, actions);
    }
}
