package io.stagecoach.assembly;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.assembly.FaultyNetwork.HeldCommit;
import io.stagecoach.runtime.document.Json;
import io.stagecoach.testservers.Server;
import io.stagecoach.testservers.Shutdown;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;

/**
 * One run, which is struck by faults and seen through to its end as a scheduler and an operator would: a killed process
 * is started again under the same run id, and a question about a commit is answered by looking at the table. Any other
 * failure fails the test.
 */
final class FaultyRun implements AutoCloseable {
    private static final int KILLED = 137;

    private final Installation installed;
    private final Server server;
    private final FaultyNetwork network;
    private final FaultLoad load;
    private final Random random;
    private final List<String> command;
    private final StringBuilder history = new StringBuilder();
    private Installation.Running running;
    private boolean finished;
    private boolean mustAsk;
    private int questions;

    FaultyRun(
            Installation installed,
            Server server,
            FaultyNetwork network,
            FaultLoad load,
            Random random,
            List<String> command)
            throws IOException {
        this.installed = installed;
        this.server = server;
        this.network = network;
        this.load = load;
        this.random = random;
        this.command = command;
        start();
    }

    boolean isFinished() {
        return finished;
    }

    /** How often the run stopped to ask whether a commit landed. */
    int questions() {
        return questions;
    }

    /** Waits for the fault's moment and strikes. Returns whether the run was hit, which it is not if it ends first. */
    boolean strike(Fault fault) throws Exception {
        boolean hit = switch (fault) {
            case KILL -> awaitRows() && killAndRestart();
            case KILL_IN_RECOVERY -> awaitRequests() && killAndRestart();
            case DROPPED_CONNECTIONS -> awaitRows() && outage(network::dropConnections);
            case SERVER_RESTART -> awaitRows() && outage(() -> server.restart(Shutdown.CLEAN));
            case SERVER_CRASH -> awaitRows() && outage(() -> server.restart(Shutdown.CRASH));
            case KILL_AFTER_COMMIT, KILL_BEFORE_LATE_COMMIT, LOST_COMMIT, LOST_REPLY, LATE_COMMIT ->
                strikeCommit(fault);
        };
        note(hit ? fault + " hit" : fault + " missed");
        load.checkMeanwhile();
        return hit;
    }

    /** Lets the run end, and returns its report. */
    Json finish() throws Exception {
        await(() -> false);
        return installed.report();
    }

    private boolean strikeCommit(Fault fault) throws Exception {
        int choices = load.scenario == Scenario.ALL_OR_NOTHING && !load.errorsGoToATable ? 1 : 3;
        CompletableFuture<HeldCommit> trap = network.holdCommit(random.nextInt(choices) % 2);
        if (!await(trap::isDone)) {
            trap.cancel(false);
            return false;
        }
        HeldCommit commit = trap.get();
        mustAsk = load.scenario.asks();
        if (fault == Fault.KILL_AFTER_COMMIT || fault == Fault.LOST_REPLY) {
            commit.deliver();
        } else if (fault == Fault.LOST_COMMIT) {
            commit.lose();
        }
        long rows = network.rows.get();
        if (fault == Fault.KILL_AFTER_COMMIT || fault == Fault.KILL_BEFORE_LATE_COMMIT) {
            assertThat(killAndRestart()).as("a run that waits for its commit").isTrue();
            commit.dropClient();
        } else {
            assertThat(outage(commit::dropClient))
                    .as("a run that waits for its commit")
                    .isTrue();
        }
        if (fault == Fault.LATE_COMMIT || fault == Fault.KILL_BEFORE_LATE_COMMIT) {
            // A sound run waits for the outcome or stops to ask. Any other has gone on to send rows.
            awaitInThisProcess(() -> network.isStalled() || network.rows.get() > rows);
            commit.deliver();
        }
        return true;
    }

    private boolean awaitRows() throws Exception {
        long seen = network.rows.get();
        if (!await(() -> network.rows.get() > seen)) {
            return false;
        }
        Thread.sleep(random.nextInt(120));
        return true;
    }

    private boolean awaitRequests() throws Exception {
        long enough = network.requests.get() + 1 + random.nextInt(100);
        return await(() -> network.requests.get() >= enough);
    }

    private boolean killAndRestart() throws Exception {
        if (running.process().destroyForcibly().waitFor() != KILLED) {
            return false;
        }
        history.append(Files.readString(running.err()));
        // What the dead process had sent must not pass for the next one's rows.
        while (network.hasClients()) {
            Thread.sleep(1);
        }
        start();
        return true;
    }

    /** Returns whether the run noticed: it said that it tries again, or it stopped. */
    private boolean outage(Runnable cause) throws Exception {
        long before = retries();
        cause.run();
        awaitInThisProcess(() -> retries() > before);
        return retries() > before || running.process().exitValue() != 0;
    }

    private long retries() throws IOException {
        return Files.readString(running.err())
                .lines()
                .filter(line -> line.contains("trying again"))
                .count();
    }

    /** Returns false if the run finishes first. */
    private boolean await(Callable<Boolean> condition) throws Exception {
        while (!finished) {
            if (awaitInThisProcess(condition)) {
                return true;
            }
            afterExit();
        }
        return false;
    }

    private boolean awaitInThisProcess(Callable<Boolean> condition) throws Exception {
        while (running.process().isAlive()) {
            if (condition.call()) {
                return true;
            }
            Thread.sleep(2);
        }
        return false;
    }

    private void afterExit() throws Exception {
        Installation.Result result = running.finish();
        history.append(result.err());
        if (result.status() == 0) {
            assertThat(mustAsk).as("the run guessed a commit's outcome").isFalse();
            finished = true;
            return;
        }
        Json report = installed.report();
        assertThat(load.scenario.asks() && report.text("code").equals("commit-in-doubt"))
                .as("the run gave up with status %d", result.status())
                .isTrue();
        while (!network.isIdle()) {
            Thread.sleep(2);
        }
        questions++;
        mustAsk = false;
        String stage = report.text("message").split(":", 2)[0];
        start("--commit-landed=" + load.commitLanded(stage, network.lastGoodRow));
    }

    private void start(String... answer) throws IOException {
        List<String> arguments = new ArrayList<>(command);
        arguments.addAll(List.of(answer));
        note(String.join(" ", arguments));
        running = installed.start(arguments.toArray(String[]::new));
    }

    private void note(String event) {
        history.append("%s --- %s%n".formatted(Instant.now().truncatedTo(ChronoUnit.SECONDS), event));
    }

    /** The faults, and what each process said. */
    String history() throws IOException {
        return history + (running.process().isAlive() ? Files.readString(running.err()) : "");
    }

    @Override
    public void close() {
        running.process().destroyForcibly();
    }
}
