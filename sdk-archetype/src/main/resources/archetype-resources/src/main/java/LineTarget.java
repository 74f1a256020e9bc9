package ${package};

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Context;
import io.stagecoach.api.Row;
import io.stagecoach.api.Stage;
import io.stagecoach.api.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Appends one field of each row to a file, as a line. */
@Stage(name = "${artifactId}-target")
public final class LineTarget implements Target {
    /**
     * @param path the file to append to
     * @param field the field to write
     */
    public record Config(Path path, String field) {}

    private final Config config;
    private final Context context;

    public LineTarget(Config config, Context context) {
        this.config = config;
        this.context = context;
    }

    /** Writes at once, so a resumed run may repeat rows. To promise more, see Target.guarantee and commit. */
    @Override
    public void write(Batch batch) throws IOException {
        List<String> lines = new ArrayList<>();
        for (Row row : batch) {
            String text = row.getString(config.field());
            if (text == null || text.lines().count() > 1) {
                context.reject(row, "not-a-line", config.field(), "the value is missing, or has several lines");
            } else {
                lines.add(text);
            }
        }
        Files.write(config.path(), lines, CREATE, APPEND, SYNC);
    }
}
