package io.stagecoach.security;

import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;

/** Actions on the file at a real path. */
record FileAccess(Path path, List<FileAction> actions) implements Access {
    static FileAccess of(Path path, FileAction action) {
        return new FileAccess(path, List.of(action));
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
        StringJoiner words = new StringJoiner(",");
        for (FileAction action : actions) {
            words.add(action.policyWord);
        }
        return "permission java.io.FilePermission " + PolicyTokenizer.quote(path.toString()) + ", \"" + words + "\";";
    }
}
