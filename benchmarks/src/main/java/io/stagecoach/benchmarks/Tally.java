package io.stagecoach.benchmarks;

import io.stagecoach.benchmarks.Outcome.Measured;
import java.util.Locale;

/** A Markdown table of cases, whose lines also go to standard error as progress. */
final class Tally {
    private final StringBuilder text;

    Tally(String title, String... headings) {
        text = new StringBuilder(
                "\n### " + title + "\n\n" + line(headings) + "|---|" + "--:|".repeat(headings.length - 1) + "\n");
    }

    void add(String... cells) {
        System.err.print(line(cells));
        text.append(line(cells));
    }

    String markdown() {
        return text.toString();
    }

    static String line(String... cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }

    static String seconds(Outcome outcome) {
        return outcome instanceof Measured measured ? decimal(measured.seconds()) : Report.summary(outcome);
    }

    static String cpuSeconds(Outcome outcome) {
        return outcome instanceof Measured measured ? decimal(measured.cpuSeconds()) : "";
    }

    static String peakMegabytes(Outcome outcome) {
        return outcome instanceof Measured measured ? Long.toString(Math.round(measured.peakKilobytes() / 1024.0)) : "";
    }

    /** The time of {@code outcome} less {@code startUp} seconds, in times that of {@code base}. */
    static String ratio(Outcome outcome, double startUp, Outcome base) {
        return outcome instanceof Measured measured && base instanceof Measured least
                ? String.format(Locale.ROOT, "%.1f", Math.max(0, measured.seconds() - startUp) / least.seconds())
                : "";
    }

    static String decimal(double number) {
        return String.format(Locale.ROOT, "%.2f", number);
    }
}
