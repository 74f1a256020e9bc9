package io.stagecoach.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Scanner;
import java.util.concurrent.TimeUnit;

/** Runs a command under GNU time, which reports the kernel's account of the process and its children. */
record Meter(Path time, Duration timeout) {
    Outcome measure(Command command, Path directory, Path log) throws IOException, InterruptedException {
        Path usage = directory.resolve("usage");
        ProcessBuilder builder = new ProcessBuilder(time.toString(), "--format=%U %S %M", "--output=" + usage)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.command().addAll(command.words());
        builder.environment().putAll(command.environment());
        // Some peers pass timestamps through the local zone, where a daylight-saving gap would change them.
        builder.environment().put("TZ", "UTC");

        long start = System.nanoTime();
        Process process = builder.start();
        process.getOutputStream().close();
        if (!process.waitFor(timeout.toSeconds(), TimeUnit.SECONDS)) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly().waitFor();
            return new Outcome.Failed("still running after " + timeout.toSeconds() + " s");
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        return process.exitValue() == 0
                ? parse(seconds, Files.readString(usage))
                : new Outcome.Failed("exit status " + process.exitValue());
    }

    static Outcome.Measured parse(double seconds, String usage) {
        try (Scanner fields = new Scanner(usage).useLocale(Locale.ROOT)) {
            return new Outcome.Measured(seconds, fields.nextDouble() + fields.nextDouble(), fields.nextLong());
        }
    }
}
