package io.stagecoach.formats;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.ValueException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads JSON objects into batches. Each batch has the keys of its own rows, typed by their values. */
public final class JsonReader implements BatchReader {
    /** Rows times columns. Each row takes room in every column, so rows that share few keys come in small batches. */
    private static final int MAX_CELLS = 150_000;

    private final Input input;
    private final boolean lines;
    private final JsonFramer framer;
    private final Map<String, ColumnBuilder> columns = new LinkedHashMap<>();
    private @Nullable Map<String, @Nullable Object> pending;
    private int rows;
    private long records;

    /** @param lines whether each line is a record, so that one that isn't JSON is rejected and reading goes on */
    public JsonReader(Input input, boolean lines) {
        this.input = input;
        this.lines = lines;
        this.framer = new JsonFramer(input, lines);
    }

    @Override
    public Schema schema() {
        return Schema.UNKNOWN;
    }

    @Override
    public long records() {
        return records;
    }

    @Override
    public @Nullable Batch read(int wanted) throws IOException {
        long before = records;
        long full = input.consumed() + Batch.FULL_BYTES;
        while (rows < wanted && (pending != null || framer.next())) {
            if (!take() || input.consumed() >= full || input.isDrained()) {
                break;
            }
        }
        return records == before ? null : build().withOrigin(input.name(), before + 1);
    }

    /** Adds the record; or rejects it or keeps it for the next batch, and returns false. */
    private boolean take() throws IOException {
        try {
            Map<String, @Nullable Object> members =
                    pending == null ? JsonValues.object(input.bytes, framer.from, framer.to) : pending;
            pending = null;
            if (rows > 0 && (long) rows * (columns.size() + members.size()) > MAX_CELLS) {
                pending = members;
                return false;
            }
            add(members);
            records++;
            return true;
        } catch (ValueException e) {
            reject(e.getMessage() + ".");
        } catch (JsonProcessingException e) {
            String cause = "this is not valid JSON: " + reason(e) + ".";
            if (!lines) {
                int inner =
                        e.getLocation() == null ? 1 : Math.max(e.getLocation().getLineNr(), 1);
                throw input.failure(JsonFramer.BAD_JSON, framer.line + inner - 1, cause);
            }
            reject(cause + (records == 0 ? " If records span lines, set `format: json`." : ""));
        }
        return false;
    }

    /** The parser's words, without its advice to programmers. */
    private static String reason(JsonProcessingException e) {
        return e.getOriginalMessage()
                .replaceAll(
                        "(?s) \\((start marker|for \\w+ starting|not recognized as one).*|, from `[^`]*`|: enable `.*",
                        "");
    }

    private void reject(String cause) {
        records++;
        input.reject(JsonFramer.BAD_JSON, framer.line, input.text(framer.from, framer.to), cause);
    }

    private void add(Map<String, @Nullable Object> members) {
        int known = columns.size();
        try {
            for (Map.Entry<String, @Nullable Object> member : members.entrySet()) {
                ColumnBuilder column = columns.get(member.getKey());
                if (column == null) {
                    column = ColumnBuilder.inferring();
                    columns.put(member.getKey(), column);
                }
                pad(column);
                column.add(member.getValue());
            }
        } catch (ValueException e) {
            List<String> names = List.copyOf(columns.keySet());
            names.subList(known, names.size()).forEach(columns::remove);
            columns.values().forEach(column -> column.truncate(rows));
            throw e;
        }
        rows++;
    }

    private void pad(ColumnBuilder column) {
        while (column.size() < rows) {
            column.addAbsent();
        }
    }

    private Batch build() {
        List<Field> fields = new ArrayList<>();
        List<Column> built = new ArrayList<>();
        for (Map.Entry<String, ColumnBuilder> entry : columns.entrySet()) {
            pad(entry.getValue());
            Column column = entry.getValue().build().fromJson();
            fields.add(Field.of(entry.getKey(), column.type()));
            built.add(column);
        }
        Batch batch = Batch.of(Schema.of(fields), built, rows);
        columns.clear();
        rows = 0;
        return batch;
    }
}
