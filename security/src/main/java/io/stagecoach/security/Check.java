package io.stagecoach.security;

/** The checks that hooks call. Each takes up to two operands; a file is a {@code Path}, {@code File} or text. */
enum Check {
    /** File. */
    READ,
    /** File. */
    WRITE,
    /** File, and the mode of a {@code RandomAccessFile}. */
    OPEN_RANDOM_ACCESS,
    /** File, and a set of open options. */
    OPEN_CHANNEL,
    /** File. */
    DELETE,
    /** File. */
    CREATE_FOLDER,
    /** Folder, or null for the default; and what the name starts with. */
    CREATE_TEMPORARY,
    /** Source and target. */
    COPY,
    /** Source and target. */
    MOVE,
    /** Link and target. */
    SYMBOLIC_LINK,
    /** Link and existing file. */
    HARD_LINK,
    /** File, and whether links are followed, which is the default. */
    INSPECT,
    /** File, which stands for itself if it is a link. */
    INSPECT_LINK,
    /** Two files. */
    INSPECT_BOTH,
    /** File, and whether links are followed. */
    WRITE_ATTRIBUTES,
    /** The result of a question such as {@code exists}, and the file. */
    PROBE,
    /** A new directory stream, and its folder. */
    DIRECTORY_STREAM,

    /** Address and port. */
    CONNECT,
    /** Socket address. */
    SEND,
    /** URL. */
    REUSE_CONNECTION,
    /** Port. */
    BIND,
    /** Host name. */
    LOOK_UP,
    /** The addresses found, and the host name. */
    LOOKED_UP,
    /** A URI, and the list of proxies that the JVM's settings give for it. */
    PROXY,
    /** Address. */
    PING,

    /** Command line and working folder. */
    EXECUTE,
    /** Process handle. */
    END_PROCESS,
    /** The value of a variable, and its name. */
    VARIABLE,
    /** The unmodifiable map of all variables. */
    ENVIRONMENT,
    /** A fresh copy of all variables. */
    ENVIRONMENT_COPY,
    /** Status. */
    EXIT,
    /** Calling class, and the library's name or path. */
    LOAD_NATIVE,
    /** The package whose private members are asked for, and the module that asks. */
    OPEN_PACKAGE,
    /** The caller of a restricted method, and the class that declares it. */
    FOREIGN_FUNCTION,
    /** Name, or null for all properties. */
    SET_PROPERTY,
    /** A thread or class loader under construction. */
    ADOPT
}
