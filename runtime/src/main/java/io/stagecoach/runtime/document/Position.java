package io.stagecoach.runtime.document;

/** A place in a file. Lines and columns count from 1; line 0 stands for no place. */
public record Position(int line, int column) {
    public static final Position NONE = new Position(0, 0);
}
