package io.stagecoach.testkit;

import io.stagecoach.api.*;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Keeps rows of an id and a name in a file, under a first line that holds its checkpoint. */
@Stage(name = "shelf")
public final class Shelf implements Target {
    /** What is wrong with it. */
    public enum Flaw {
        NONE,
        NEVER_FLUSHES_THE_REST,
        DELETES_FIRST,
        COMMITS_ON_FLUSH,
        HIDES_BAD_ROWS,
        REJECTS_THE_WHOLE_BATCH,
        FAILS_ON_BAD_ROWS,
        STORES_CHECKPOINT_LATE,
        EMPTIES_ON_OPEN,
        HIDES_FAILURES
    }

    public record Config(Path file, Flaw flaw, Guarantee guarantee) {}

    private final Config config;
    private final Flaw flaw;
    private final Context context;
    private List<String> lines = new ArrayList<>();
    private String checkpoint = "";

    public Shelf(Config config, Context context) {
        this.config = config;
        this.flaw = config.flaw();
        this.context = context;
    }

    static List<Map<String, Object>> read(Path file) throws IOException {
        return Files.readAllLines(file).stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .map(values -> StageTester.row("id", values[0], "name", values[1]))
                .toList();
    }

    @Override
    public Guarantee guarantee(Load load) {
        return config.guarantee();
    }

    @Override
    public Optional<Checkpoint> recover(Load load) throws IOException {
        load();
        String[] parts = checkpoint.split(",", -1);
        return parts.length == 4 && parts[3].equals(load.checkpointKey())
                ? Optional.of(new Checkpoint(
                        Long.parseLong(parts[0]),
                        Boolean.parseBoolean(parts[1]),
                        HexFormat.of().parseHex(parts[2])))
                : Optional.empty();
    }

    private String key = "";

    @Override
    public void open(Load load) throws IOException {
        key = load.checkpointKey();
        if (flaw != Flaw.EMPTIES_ON_OPEN) {
            load();
        }
    }

    private void load() throws IOException {
        if (Files.exists(config.file())) {
            lines = new ArrayList<>(Files.readAllLines(config.file()));
            checkpoint = lines.remove(0);
        }
    }

    @Override
    public void write(Batch batch) {
        List<Row> rows = new ArrayList<>();
        batch.forEach(rows::add);
        if (flaw == Flaw.DELETES_FIRST) {
            rows.sort(Comparator.comparing(row -> row.operation() != Operation.DELETE));
        }
        boolean anyBad = rows.stream().anyMatch(row -> row.isNull("name"));
        for (Row row : rows) {
            if (anyBad && flaw == Flaw.FAILS_ON_BAD_ROWS) {
                throw new StageException("no-name", "a row has no name");
            } else if (row.isNull("name") || (anyBad && flaw == Flaw.REJECTS_THE_WHOLE_BATCH)) {
                if (flaw != Flaw.HIDES_BAD_ROWS) {
                    context.reject(row, "no-name", "name", "it is NULL");
                }
            } else if (flaw != Flaw.NEVER_FLUSHES_THE_REST || batch.size() > 1) {
                apply(row);
            }
        }
    }

    private void apply(Row row) {
        String id = row.getLong("id") + ",";
        if (row.operation() != Operation.INSERT) {
            lines.removeIf(line -> line.startsWith(id));
        }
        if (row.operation() != Operation.DELETE) {
            lines.add(id + row.getString("name"));
        }
    }

    @Override
    public void flush() throws IOException {
        if (flaw == Flaw.COMMITS_ON_FLUSH) {
            store();
        }
    }

    @Override
    public void commit(Checkpoint at) throws IOException {
        String text = at.sequence() + "," + at.last() + "," + HexFormat.of().formatHex(at.bytes()) + "," + key;
        checkpoint = flaw == Flaw.STORES_CHECKPOINT_LATE ? checkpoint : text;
        store();
        checkpoint = text;
    }

    private void store() throws IOException {
        try {
            Path next = config.file().resolveSibling("next");
            Files.writeString(next, checkpoint + "\n" + String.join("\n", lines));
            Files.move(next, config.file(), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            if (flaw != Flaw.HIDES_FAILURES) {
                throw e;
            }
        }
    }
}
