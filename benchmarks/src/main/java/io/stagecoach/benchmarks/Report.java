package io.stagecoach.benchmarks;

import static io.stagecoach.benchmarks.Tally.decimal;

import io.stagecoach.benchmarks.Outcome.Failed;
import io.stagecoach.benchmarks.Outcome.Measured;
import io.stagecoach.benchmarks.Outcome.Skipped;
import io.stagecoach.benchmarks.Tool.Role;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;

/** The results as Markdown, one table a workload. */
final class Report {
    private static final String HEADER = """
            | tool | seconds | rows a second | CPU seconds | peak MB | speed / best peer's | time / floor's |
            |---|--:|--:|--:|--:|--:|--:|
            """;

    private final Map<String, List<Line>> tables = new LinkedHashMap<>();

    void add(String title, List<Line> lines) {
        tables.put(title, lines);
    }

    boolean hasFailure() {
        return tables.values().stream().flatMap(List::stream).anyMatch(line -> line.outcome() instanceof Failed);
    }

    String markdown() {
        StringBuilder text = new StringBuilder();
        tables.forEach((title, lines) -> {
            text.append("\n### ").append(title).append("\n\n").append(HEADER);
            lines.forEach(line -> text.append(row(line, fastest(lines, Role.PEER), fastest(lines, Role.FLOOR))));
        });
        return text.toString();
    }

    static String summary(Outcome outcome) {
        if (outcome instanceof Measured measured) {
            return decimal(measured.seconds()) + " s";
        }
        return outcome instanceof Skipped skipped
                ? "skipped: " + skipped.reason()
                : "failed: " + ((Failed) outcome).reason();
    }

    private static String row(Line line, OptionalDouble bestPeer, OptionalDouble floor) {
        String tool = line.tool() + (line.role() == Role.FLOOR ? " (floor)" : "");
        if (!(line.outcome() instanceof Measured measured)) {
            return Tally.line(tool, summary(line.outcome()), "", "", "", "", "");
        }
        double rate = line.rows() / measured.seconds();
        return Tally.line(
                tool,
                decimal(measured.seconds()),
                String.format(Locale.ROOT, "%,.0f", rate),
                Tally.cpuSeconds(measured),
                Tally.peakMegabytes(measured),
                bestPeer.isPresent() ? decimal(rate / bestPeer.getAsDouble()) : "",
                floor.isPresent() ? decimal(floor.getAsDouble() / rate) : "");
    }

    /** In rows a second, since a slow tool may have been given fewer rows. */
    private static OptionalDouble fastest(List<Line> lines, Role role) {
        return lines.stream()
                .filter(line -> line.role() == role && line.outcome() instanceof Measured)
                .mapToDouble(line -> line.rows() / ((Measured) line.outcome()).seconds())
                .max();
    }

    record Line(String tool, Role role, long rows, Outcome outcome) {}
}
