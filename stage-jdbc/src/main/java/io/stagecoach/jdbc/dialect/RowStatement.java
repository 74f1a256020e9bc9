package io.stagecoach.jdbc.dialect;

import java.util.ArrayList;
import java.util.List;

/**
 * A statement for one row.
 *
 * @param parameters for each question mark, the place of its column among those of the {@link Rows}
 */
public record RowStatement(String text, List<Integer> parameters) {
    public RowStatement then(String more) {
        return new RowStatement(text + more, parameters);
    }

    public RowStatement then(RowStatement next) {
        List<Integer> all = new ArrayList<>(parameters);
        all.addAll(next.parameters);
        return new RowStatement(text + next.text, all);
    }
}
