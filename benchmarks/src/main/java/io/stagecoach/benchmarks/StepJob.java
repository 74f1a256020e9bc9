package io.stagecoach.benchmarks;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A step and its table of orders, as job templates see them. */
record StepJob(Step kind, String orders) {
    /** Whether it is each of the steps, by id, which opens that section of a template. */
    Map<String, Boolean> is() {
        return Stream.of(Step.values()).collect(toMap(Step::id, step -> step == kind));
    }

    boolean hasSide() {
        return kind.hasSide();
    }

    /** Whether Hop needs both inputs sorted. */
    boolean sortsBoth() {
        return kind == Step.JOIN || kind == Step.DIFF;
    }

    String side() {
        return kind.sideTable(orders);
    }

    List<String> read() {
        return kind.read();
    }

    List<String> written() {
        return kind.written();
    }

    String mainAsText() {
        return asText(kind.read(), orders);
    }

    String sideAsText() {
        return asText(kind.readFromSide(), side());
    }

    private String asText(List<String> fields, String table) {
        return fields.stream()
                .map(field -> kind.computesWith(field) ? field : "CAST(" + field + " AS text) AS " + field)
                .collect(joining(", ", "SELECT ", " FROM " + table));
    }
}
