package io.stagecoach.formats;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.stagecoach.api.Batch;
import io.stagecoach.api.Schema;
import io.stagecoach.api.ValueException;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads JSON objects into batches. Each batch has the keys of its own rows, typed by their values. */
public final class JsonReader implements BatchReader {
    private final Input input;
    private final boolean lines;
    private final JsonFramer framer;
    private final RowColumns rows = new RowColumns(List.of());
    private final JsonScanner scanner = new JsonScanner(rows);
    private boolean pending;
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
        while (rows.size() < wanted && (pending || framer.next())) {
            if (!take() || input.consumed() >= full || input.isDrained()) {
                break;
            }
        }
        return records == before ? null : rows.build(true).withOrigin(input.name(), before + 1);
    }

    /** Adds the record; or rejects it or keeps it for the next batch, and returns false. */
    private boolean take() throws IOException {
        pending = !rows.hasRoomFor(framer.to - framer.from);
        if (pending) {
            return false;
        }
        try {
            if (!scanner.add(input.bytes, framer.from, framer.to)) {
                rows.addAll(JsonValues.object(input.bytes, framer.from, framer.to));
            }
            rows.endRow();
            records++;
            return true;
        } catch (ValueException e) {
            rows.dropRow();
            reject(e.getMessage() + ".");
        } catch (JsonProcessingException e) {
            String cause = JsonValues.invalid(e) + ".";
            if (!lines) {
                int inner =
                        e.getLocation() == null ? 1 : Math.max(e.getLocation().getLineNr(), 1);
                throw input.failure(JsonFramer.BAD_JSON, framer.line + inner - 1, cause);
            }
            reject(cause + (records == 0 ? " If records span lines, set `format: json`." : ""));
        }
        return false;
    }

    private void reject(String cause) {
        records++;
        input.reject(JsonFramer.BAD_JSON, framer.line, input.text(framer.from, framer.to), cause);
    }
}
