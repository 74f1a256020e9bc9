package io.stagecoach.runtime.engine;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Source;
import io.stagecoach.runtime.cluster.Host;
import io.stagecoach.runtime.cluster.Job;
import io.stagecoach.runtime.cluster.Post;
import io.stagecoach.runtime.state.ProcessorState;
import io.stagecoach.runtime.state.WriterState;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** The lanes and stations of an attempt as the tasks of one job on a cluster. */
final class RemoteCrew implements Crew, Job.Listener {
    private static final Duration PATIENCE = Duration.ofSeconds(20);
    private static final Duration SLOTS_PAUSE = Duration.ofSeconds(2);

    private final Attempt attempt;
    private final Deployment deployment;
    private final Journals journals;
    private final Desk desk;
    private final Calls calls;
    private final CompletableFuture<Job> job = new CompletableFuture<>();
    private final Map<RunStage, Reach> reaches = new ConcurrentHashMap<>();
    private final Set<WriterGroup> committing = new HashSet<>();
    private Placement placement = new Placement(List.of());
    private int places;
    private volatile boolean joined;

    /** The places that may read a source: so many, from the first on and round again. */
    private record Reach(int first, int count) {}

    RemoteCrew(Attempt attempt, Deployment deployment, ErrorPolicy errors, Journals journals) {
        this.attempt = attempt;
        this.deployment = deployment;
        this.journals = journals;
        this.desk = new Desk(attempt, errors, journals);
        this.calls = new Calls(
                Post.RUN, (address, message) -> job.join().send(address, message), Reports.class, desk, attempt::fail);
    }

    @Override
    public void start(Lanes lanes) {
        boolean embedded = deployment.cluster.isEmbedded();
        int wanted = attempt.session.settings().parallelism();
        int width = embedded ? wanted : Math.min(wanted, Math.max(1, freeSlots()));
        places = attempt.follow ? width : Math.min(width, lanes.tasks());
        Map<Step, Integer> splits = new HashMap<>();
        for (SourceProgress source : lanes.sources) {
            splits.put(source.step, source.toRead().size());
            int first = reaches.size();
            reaches.computeIfAbsent(
                    source.step.stage,
                    stage ->
                            new Reach(first, embedded ? places : Math.max(1, stage.ask(Source.class, Source::spread))));
        }
        placement = Placement.of(
                attempt,
                places,
                width,
                source ->
                        Math.min(splits.getOrDefault(source, 1), reachOf(source).count()));
        try {
            Optional<Host> host = embedded ? Optional.of(WorkerHost.embedded(attempt, journals)) : Optional.empty();
            job.complete(deployment.cluster.start(Baggage.plan(attempt, placement, host), this));
        } catch (IOException e) {
            throw deployment.lost(String.valueOf(e.getMessage()));
        }
        Optional<RunCopy> copy = embedded ? Optional.empty() : Optional.of(RunCopy.of(attempt));
        List<CompletableFuture<Boolean>> joining = ask(everyTask(), attempt::check, task -> task.join(placement, copy));
        awaitSlots(joining.get(0), embedded ? 0 : width);
        answers(joining);
        joined = true;
        deployment.started();
        answers(ask(everyTask(), attempt::check, Orders::start));
    }

    private int freeSlots() {
        int free = deployment.slots().free();
        if (free == 0) {
            attempt.session.log().log(Level.WARNING, "the cluster has no free slot, so the job waits for one");
        }
        return free;
    }

    /** The slots of a process that has just died count as free, and the job would wait for them in vain. */
    private void awaitSlots(CompletableFuture<?> joining, int needed) {
        long looked = System.nanoTime();
        while (needed > 1 && !joining.isDone()) {
            attempt.halt.sleep(Duration.ofMillis(Halt.POLL_MILLIS));
            if (System.nanoTime() - looked > SLOTS_PAUSE.toNanos()) {
                if (deployment.slots().total() < needed) {
                    throw deployment.lost("the cluster has lost slots that the job was to use");
                }
                looked = System.nanoTime();
            }
        }
    }

    @Override
    public int places() {
        return places;
    }

    @Override
    public boolean mayRead(int place, Step source) {
        Reach reach = reachOf(source);
        return Math.floorMod(place - reach.first(), places) < reach.count();
    }

    private Reach reachOf(Step source) {
        return requireNonNull(reaches.get(source.stage));
    }

    @Override
    public void startLane(int lane, int place) {
        task(readers().get(place)).startLane(lane);
    }

    @Override
    public boolean isDrained() {
        return desk.drained.get() == placement.spots().size() - places;
    }

    @Override
    public boolean pause() {
        if (!desk.moved) {
            return false;
        }
        answers(ask(readers(), attempt::check, Orders::pause)).forEach(readings -> readings.forEach(desk::advance));
        desk.moved = false;
        return true;
    }

    @Override
    public void resume() {
        readers().forEach(address -> task(address).resume());
    }

    @Override
    public Optional<ProcessorState> snapshot(Step processor, boolean last) {
        return task(placement.partsOf(attempt.flow.stationOf(processor)).get(0)).snapshot(last);
    }

    @Override
    public List<WriterState> prepare(List<WriterGroup> groups) {
        return answers(ask(groups.stream().map(this::addressOf).toList(), attempt::check, Orders::prepare));
    }

    /** Only this writer's answer or the job's end ends the wait: another task's failure says nothing of the commit. */
    @Override
    public void commit(WriterGroup group, Checkpoint checkpoint, BooleanSupplier givingUp) {
        int address = addressOf(group);
        committing.add(group);
        Optional<Orders.Refusal> refusal = calls.to(address, Orders.class, () -> {
                    if (givingUp.getAsBoolean()) {
                        task(address).giveUpCommit();
                    }
                })
                .commit(checkpoint);
        if (refusal.filter(Orders.Refusal::committing).isEmpty()) {
            committing.remove(group);
        }
        if (refusal.isPresent()) {
            throw refusal.get().failure().unpack();
        }
    }

    @Override
    public boolean isCommitting(WriterGroup group) {
        return committing.contains(group);
    }

    private int addressOf(WriterGroup group) {
        Step step = group.leader().step;
        return placement
                .partsOf(attempt.flow.stationOf(step))
                .get(attempt.flow.groupsOf(step).indexOf(group));
    }

    @Override
    public void stop(boolean peaceful) {
        boolean finished = joined && stopTasks(peaceful) && peaceful;
        if (finished) {
            everyTask().forEach(address -> task(address).leave());
        }
        if (job.isDone()) {
            job.join().end(finished);
        }
        calls.close();
        desk.close();
    }

    private boolean stopTasks(boolean peaceful) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        Runnable patience = () -> {
            if (System.nanoTime() - deadline > 0) {
                throw RunFailure.lost("a task did not answer");
            }
        };
        try {
            answers(ask(everyTask(), patience, task -> task.stop(peaceful)))
                    .forEach(stuck ->
                            stuck.ifPresent(failure -> attempt.session.halt().raise(failure.unpack())));
            return true;
        } catch (RunFailure failure) {
            attempt.session.log().log(Level.DEBUG, "the tasks did not all stop in order", failure);
            return false;
        }
    }

    @Override
    public void deliver(byte[] message) {
        calls.deliver(message);
    }

    @Override
    public void lost(String reason) {
        RunFailure failure = deployment.lost(reason);
        attempt.fail(failure);
        calls.breakOff(failure);
    }

    @Override
    public void cancelled() {
        calls.breakOff(attempt.session
                .halt()
                .raise(new RunFailure("cancelled", "the job was cancelled on the cluster", "", null)));
    }

    private List<Integer> everyTask() {
        return placement.addresses(spot -> true);
    }

    private List<Integer> readers() {
        return placement.partsOf(Placement.LANES);
    }

    private Orders task(int address) {
        return calls.to(address, Orders.class, attempt::check);
    }

    private <T> List<CompletableFuture<T>> ask(List<Integer> addresses, Runnable meanwhile, Function<Orders, T> call) {
        return addresses.stream()
                .map(address -> CompletableFuture.supplyAsync(
                        () -> call.apply(calls.to(address, Orders.class, meanwhile)), calls.threads))
                .toList();
    }

    private static <T> List<T> answers(List<CompletableFuture<T>> asked) {
        try {
            return asked.stream().map(CompletableFuture::join).toList();
        } catch (CompletionException e) {
            throw RunFailure.of(requireNonNull(e.getCause()));
        }
    }
}
