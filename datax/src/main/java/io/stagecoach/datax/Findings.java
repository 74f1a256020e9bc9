package io.stagecoach.datax;

import io.stagecoach.runtime.document.Position;
import io.stagecoach.runtime.pipeline.Problem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What is wrong with a job, and what its user should know. */
final class Findings {
    private final String file;
    private final Map<String, String> variables;
    private final List<Section> sections = new ArrayList<>();
    private final Set<Problem> problems = new LinkedHashSet<>();
    private final Set<Problem> notes = new LinkedHashSet<>();

    Findings(String file, Map<String, String> variables) {
        this.file = file;
        this.variables = variables;
    }

    /** The references in a text of the job whose variables have no value. */
    List<String> unsetIn(String text) {
        return Variables.unset(text, variables);
    }

    void watch(Section section) {
        sections.add(section);
    }

    void refuse(Position position, String message) {
        problems.add(new Problem(file, position, message));
    }

    void note(Position position, String message) {
        notes.add(new Problem(file, position, message));
    }

    /** Every problem, in the file's order. Ask when all of the job has been read. */
    List<Problem> problems() {
        sections.forEach(Section::refuseTheRest);
        return problems.stream()
                .sorted(Comparator.comparingInt(
                                (Problem problem) -> problem.position().line())
                        .thenComparingInt(problem -> problem.position().column()))
                .toList();
    }

    List<Problem> notes() {
        return List.copyOf(notes);
    }
}
