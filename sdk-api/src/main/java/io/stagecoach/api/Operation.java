package io.stagecoach.api;

/** What a target is to do with a row. A changed key travels as a delete and an insert. */
public enum Operation {
    INSERT(1),
    DELETE(2),
    UPDATE(3),
    UPSERT(4);

    private final int code;

    Operation(int code) {
        this.code = code;
    }

    /** The operation's number, as in StreamSets. */
    public int code() {
        return code;
    }

    public static Operation ofCode(int code) {
        return switch (code) {
            case 1 -> INSERT;
            case 2 -> DELETE;
            case 3 -> UPDATE;
            case 4 -> UPSERT;
            default -> throw new ValueException(code + " is no operation code; those are 1 to 4");
        };
    }
}
