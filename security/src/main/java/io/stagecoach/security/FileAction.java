package io.stagecoach.security;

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

    final String verb;
    final String policyWord;

    FileAction(String verb, String policyWord) {
        this.verb = verb;
        this.policyWord = policyWord;
    }

    boolean onlyLooks() {
        return this == READ || this == INSPECT;
    }
}
