package io.stagecoach.cli;

import io.stagecoach.api.Conversion;
import io.stagecoach.api.Row;
import io.stagecoach.api.Type;
import io.stagecoach.runtime.pipeline.RowListener;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The file of a job's dirty rows. Its target is rolled back if the job fails, so this keeps a copy as they come. */
final class DirtyRows implements RowListener {
    private static final Conversion CONVERSION = new Conversion(Optional.empty());

    final Path file;
    private final Path copy;
    private @Nullable Writer lines;

    DirtyRows(Path file) {
        this.file = file;
        copy = file.resolveSibling("uncommitted." + file.getFileName());
    }

    @Override
    public void errorRowWritten(Row row) throws IOException {
        if (lines == null) {
            lines = Files.newBufferedWriter(copy);
        }
        lines.write(CONVERSION.convert(row.toMap(), Type.TEXT) + "\n");
    }

    @Override
    public void retrying() throws IOException {
        close();
        Files.deleteIfExists(copy);
    }

    /** Leaves only {@link #file}, once the run has ended, and returns whether that has rows. */
    synchronized boolean settle() throws IOException {
        close();
        if (!hasRows() && Files.exists(copy)) {
            Files.move(copy, file, StandardCopyOption.REPLACE_EXISTING);
        }
        Files.deleteIfExists(copy);
        return hasRows();
    }

    private boolean hasRows() throws IOException {
        return Files.exists(file) && Files.size(file) > 0;
    }

    private void close() throws IOException {
        if (lines != null) {
            lines.close();
            lines = null;
        }
    }
}
