package io.stagecoach.formats;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.stagecoach.api.Batch;
import io.stagecoach.api.ValueException;
import java.io.IOException;
import java.util.List;

/** Reads JSON objects into batches. Each batch has the keys of its own rows, typed by their values. */
public final class JsonReader extends BatchReader {
    private final boolean lines;
    private final JsonFramer framer;
    private final RowColumns rows = new RowColumns(List.of());
    private final JsonScanner scanner = new JsonScanner(rows);
    private boolean pending;

    /** @param lines whether each line is a record, so that one that isn't JSON is rejected and reading goes on */
    public JsonReader(Input input, boolean lines) {
        super(input);
        this.lines = lines;
        this.framer = new JsonFramer(input, lines);
    }

    @Override
    Batch build() {
        return rows.build(true);
    }

    @Override
    boolean take() throws IOException {
        if (!pending && !framer.next()) {
            return false;
        }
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
            reject(e.getMessage() + "." + advice());
        } catch (JsonProcessingException e) {
            String cause = JsonValues.invalid(e) + ".";
            if (!lines) {
                int inner =
                        e.getLocation() == null ? 1 : Math.max(e.getLocation().getLineNr(), 1);
                throw input.failure(JsonFramer.BAD_JSON, framer.line + inner - 1, cause);
            }
            reject(cause + advice());
        }
        return false;
    }

    /** What to do about the first line of JSON Lines, if it may start JSON of the other kind. */
    private String advice() {
        byte first = input.bytes[framer.from];
        return lines && records == 0 && (first == '[' || (first == '{' && input.bytes[framer.to - 1] != '}'))
                ? " If the file is an array, or its records span lines, set `format: json`."
                : "";
    }

    private void reject(String cause) {
        records++;
        input.reject(JsonFramer.BAD_JSON, framer.line, input.text(framer.from, framer.to), cause);
    }
}
