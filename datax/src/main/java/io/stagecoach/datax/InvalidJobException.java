package io.stagecoach.datax;

import io.stagecoach.runtime.pipeline.Problem;
import java.util.List;
import java.util.stream.Collectors;

/** A job can't be translated. The message has a line for each problem. */
public final class InvalidJobException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient List<Problem> problems;

    InvalidJobException(List<Problem> problems) {
        super(problems.stream().map(Problem::toString).collect(Collectors.joining("\n")));
        this.problems = problems;
    }

    public List<Problem> problems() {
        return problems;
    }
}
