package io.stagecoach.jdbc.dialect;

import java.util.ArrayList;
import java.util.List;

/** A statement, and the values to bind to its question marks. */
public record Sql(String text, List<Object> values) {
    public static Sql of(String text, Object... values) {
        return new Sql(text, List.of(values));
    }

    /** This SQL with more around it. It gets lines of its own, since it may end in a comment. */
    public Sql within(String before, String after) {
        return new Sql(before + "\n" + text + "\n" + after, values);
    }

    public Sql then(Sql next) {
        List<Object> all = new ArrayList<>(values);
        all.addAll(next.values);
        return new Sql(text + next.text, all);
    }
}
