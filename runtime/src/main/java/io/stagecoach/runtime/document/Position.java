package io.stagecoach.runtime.document;

/**
 * A place in a file. Lines and columns count from 1; line 0 stands for no place.
 *
 * @param file empty for the document that is being read, else the path of one that it refers to
 */
public record Position(String file, int line, int column) {
    public static final Position NONE = new Position(0, 0);

    public Position(int line, int column) {
        this("", line, column);
    }

    /** The same line and column of another file. */
    public Position in(String other) {
        return new Position(other, line, column);
    }
}
