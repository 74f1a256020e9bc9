package io.stagecoach.stage.file;

/** What ends a line. */
public enum LineEnd {
    LF,
    CRLF;

    String text() {
        return this == LF ? "\n" : "\r\n";
    }
}
