package io.stagecoach.benchmarks;

import io.stagecoach.benchmarks.Outcome.Failed;
import io.stagecoach.benchmarks.Outcome.Measured;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Repeats a case, verifies each run, and remembers whether any failed. */
final class Trials {
    /** One timed run. */
    interface Attempt {
        Outcome run() throws IOException, InterruptedException;
    }

    private final Bench bench;
    private boolean failed;

    Trials(Bench bench) {
        this.bench = bench;
    }

    Outcome best(Check check, Attempt attempt) throws IOException, InterruptedException {
        return best(check, attempt, bench.repeats());
    }

    Outcome best(Check check, Attempt attempt, int repeats) throws IOException, InterruptedException {
        Outcome outcome = once(check, attempt);
        for (int repeat = 1; repeat < repeats && outcome instanceof Measured; repeat++) {
            outcome = outcome.then(once(check, attempt));
        }
        failed |= outcome instanceof Failed;
        return outcome;
    }

    boolean hasFailure() {
        return failed;
    }

    /** A command for {@code sh} in the benchmark's folder, where {@code $STAGECOACH} is the launcher. */
    Attempt shell(String command) {
        return () -> {
            Path log = bench.directory().resolve("shell.log");
            Map<String, String> environment = Map.of(
                    "STAGECOACH",
                    bench.launcher().toString(),
                    "STAGECOACH_STATE",
                    bench.directory().resolve("state").toString());
            Outcome outcome =
                    bench.meter().measure(Command.of("sh", "-c", command).with(environment), bench.directory(), log);
            if (outcome instanceof Failed) {
                Files.copy(log, System.err);
            }
            return outcome;
        };
    }

    private Outcome once(Check check, Attempt attempt) throws IOException, InterruptedException {
        check.reset().run();
        Outcome outcome = attempt.run();
        if (outcome instanceof Failed) {
            return outcome;
        }
        if (!check.afterwards().isEmpty() && shell(check.afterwards()).run() instanceof Failed unread) {
            return unread;
        }
        String result = check.result().get();
        return result.equals(check.expected())
                ? outcome
                : new Failed("loaded " + result + " instead of " + check.expected());
    }
}
