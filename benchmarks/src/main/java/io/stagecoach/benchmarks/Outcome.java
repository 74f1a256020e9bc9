package io.stagecoach.benchmarks;

/** What became of a tool on a workload. */
sealed interface Outcome {
    /**
     * A run that exited with status 0.
     *
     * @param cpuSeconds user and system time of the tool's processes, without the database's
     * @param peakKilobytes the resident memory of its largest process
     */
    record Measured(double seconds, double cpuSeconds, long peakKilobytes) implements Outcome {
        /** The times of the faster run, and the higher of the two peaks. */
        Measured combine(Measured other) {
            Measured faster = seconds <= other.seconds ? this : other;
            return new Measured(faster.seconds, faster.cpuSeconds, Math.max(peakKilobytes, other.peakKilobytes));
        }
    }

    record Skipped(String reason) implements Outcome {}

    record Failed(String reason) implements Outcome {}

    /** Folds in a later run. One failure spoils every repeat. */
    default Outcome then(Outcome later) {
        if (this instanceof Measured earlier) {
            return later instanceof Measured measured ? earlier.combine(measured) : later;
        }
        return this;
    }
}
