package io.stagecoach.runtime.engine;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Row;
import io.stagecoach.runtime.log.Secrets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rows in the form in which a person is shown them: as text, short, and without secrets. */
final class Samples {
    private static final int MAX_CHARACTERS = 1000;

    private final Secrets secrets;
    private final int limit;
    private final List<Map<String, @Nullable Object>> rows = new ArrayList<>();

    Samples(Secrets secrets, int limit) {
        this.secrets = secrets;
        this.limit = limit;
    }

    /** Keeps as many of the batch's rows as there is room for. */
    synchronized void add(Batch batch) {
        for (int index = 0; index < batch.size() && rows.size() < limit; index++) {
            rows.add(shown(batch.row(index), secrets));
        }
    }

    synchronized void addShown(Map<String, @Nullable Object> row) {
        if (rows.size() < limit) {
            rows.add(row);
        }
    }

    synchronized List<Map<String, @Nullable Object>> rows() {
        return List.copyOf(rows);
    }

    static Map<String, @Nullable Object> shown(Row row, Secrets secrets) {
        Map<String, @Nullable Object> shown = row.toMap();
        for (Map.Entry<String, @Nullable Object> field : shown.entrySet()) {
            String text = row.getString(field.getKey());
            field.setValue(text == null ? null : shorten(secrets.mask(text)));
        }
        return shown;
    }

    private static String shorten(String text) {
        return text.codePointCount(0, text.length()) <= MAX_CHARACTERS
                ? text
                : text.substring(0, text.offsetByCodePoints(0, MAX_CHARACTERS)) + "...";
    }
}
