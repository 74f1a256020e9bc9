package io.stagecoach.runtime.pipeline;

import io.stagecoach.runtime.document.Position;
import io.stagecoach.runtime.log.Secrets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Collects a pipeline's problems, so that one check can list them all. */
public final class Problems {
    private final String file;
    private final Secrets secrets;
    private final List<Problem> found = new ArrayList<>();

    public Problems(String file, Secrets secrets) {
        this.file = file;
        this.secrets = secrets;
    }

    public void add(Position position, String message) {
        found.add(new Problem(position.file().isEmpty() ? file : position.file(), position, message));
    }

    public int count() {
        return found.size();
    }

    /** The problems in the order of their files, the pipeline's first, with secrets masked. */
    public List<Problem> list() {
        return found.stream()
                .map(problem -> new Problem(problem.file(), problem.position(), secrets.mask(problem.message())))
                .distinct()
                .sorted(Comparator.comparing(
                        Problem::position, Comparator.comparing(Position::file).thenComparingInt(Position::line)))
                .toList();
    }
}
