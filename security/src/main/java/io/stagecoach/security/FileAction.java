package io.stagecoach.security;

import java.util.Collection;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;

/** What can be done to a file. */
enum FileAction {
    READ("read", "read"),
    WRITE("write", "write"),
    DELETE("delete", "delete"),
    EXECUTE("execute", "execute"),
    /** Learning that a file exists, and its attributes. Any grant on it, or on something below it, allows that. */
    INSPECT("inspect", "read"),
    /** A grant to write also allows creating the folders that lead to it. */
    CREATE_FOLDER("create the folder", "write");

    static final Set<FileAction> CHANGING = Set.of(READ, WRITE, DELETE);

    final String verb;
    final String policyWord;

    FileAction(String verb, String policyWord) {
        this.verb = verb;
        this.policyWord = policyWord;
    }

    boolean onlyLooks() {
        return this == READ || this == INSPECT;
    }

    static boolean anyChanges(Collection<FileAction> actions) {
        return actions.contains(WRITE) || actions.contains(DELETE) || actions.contains(CREATE_FOLDER);
    }

    /** The line of a policy file that grants these actions. */
    static String policyLine(String target, Collection<FileAction> granted) {
        StringJoiner words = new StringJoiner(",");
        for (FileAction action : new TreeSet<>(granted)) {
            words.add(action == INSPECT ? "readlink" : action.policyWord);
        }
        return "permission java.io.FilePermission " + PolicyTokenizer.quote(target) + ", \"" + words + "\";";
    }
}
