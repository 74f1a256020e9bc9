package io.stagecoach.runtime.engine;

import io.stagecoach.api.Context;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Row;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Spool;
import io.stagecoach.api.StageException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The runtime as one instance of a stage sees it. */
final class StageContext implements Context {
    private final RunStage stage;
    private final Halt halt;
    private final @Nullable Outputs outputs;
    private final Environment environment;
    private final Conversion conversion;
    private final Thread owner = Thread.currentThread();
    private final AtomicLong reserved = new AtomicLong();
    private final List<Spool> spools = new ArrayList<>();

    StageContext(RunStage stage, Halt halt, @Nullable Outputs outputs) {
        this.stage = stage;
        this.halt = halt;
        this.outputs = outputs;
        this.environment = stage.session.environment();
        this.conversion = new Conversion(stage.session.settings().timeZone());
    }

    @Override
    public String stageId() {
        return stage.id();
    }

    @Override
    public void reject(Row row, String code, @Nullable String field, String message) {
        if (outputs == null) {
            throw new IllegalStateException("only an instance that handles rows can reject one");
        }
        outputs.reject(row, code, field, message);
    }

    @Override
    public boolean errorsAreRead() {
        return outputs != null && outputs.errorsAreRead();
    }

    @Override
    public long rejectedFromInput() {
        Outpost outpost = stage.session.outpost;
        return outpost == null ? new Lineage(stage).rejectedFromInput() : outpost.rejectedFromInput(stage);
    }

    @Override
    public void expectField(String field, String option, Schema seen) {
        stage.expected.note(field, option, seen);
    }

    @Override
    public void abandon(String code, String message) {
        halt.abandon(owner, new RunFailure(code, stage.id() + ": " + message, "", null));
    }

    @Override
    public System.Logger logger() {
        return stage.log;
    }

    @Override
    public void count(String name, long amount) {
        stage.counters.merge(name, amount, Long::sum);
    }

    @Override
    public void expectRows(long rows) {
        stage.expectedRows = rows;
    }

    @Override
    public Conversion conversion() {
        return conversion;
    }

    @Override
    public int parallelism() {
        return stage.session.settings().parallelism();
    }

    @Override
    public History history() {
        return stage.session.history;
    }

    @Override
    public boolean commitsAsItGoes() {
        return stage.session.commitsAsItGoes;
    }

    @Override
    public boolean isPreview() {
        return stage.session.isPreview();
    }

    @Override
    public boolean isCancelled() {
        return halt.isRaised();
    }

    @Override
    public void share(String name, String value) {
        stage.shared.put(name, value);
    }

    @Override
    public Optional<String> shared(String name) {
        return Optional.ofNullable(stage.shared.get(name));
    }

    @Override
    public boolean reserveMemory(long bytes) {
        boolean granted = environment.memory().reserve(Math.max(0, bytes));
        reserved.addAndGet(granted ? Math.max(0, bytes) : 0);
        return granted;
    }

    @Override
    public void releaseMemory(long bytes) {
        long wanted = Math.max(0, bytes);
        long held = reserved.getAndUpdate(before -> Math.max(0, before - wanted));
        environment.memory().release(Math.min(held, wanted));
    }

    @Override
    public Spool newSpool() {
        Spool spool = stage.sandbox.leave(stage::newSpool);
        spools.add(spool);
        return spool;
    }

    @Override
    public Path scratchFolder() {
        return stage.sandbox.leave(stage::scratchFolder);
    }

    @Override
    public Path stateFolder() {
        requireOwnProcess("the state folder");
        return stage.sandbox.leave(stage::stateFolder);
    }

    @Override
    public InputStream standardInput() {
        requireOwnProcess("standard input");
        return environment.standardInput();
    }

    @Override
    public OutputStream standardOutput() {
        requireOwnProcess("standard output");
        return environment.standardOutput();
    }

    @Override
    public Map<String, ClassLoader> drivers() {
        Map<String, ClassLoader> drivers = stage.sandbox.leave(stage.node.type().library()::drivers);
        Outpost outpost = stage.session.outpost;
        if (outpost != null && !drivers.isEmpty()) {
            outpost.requireGuard("the drivers in drivers/");
        }
        return drivers;
    }

    private void requireOwnProcess(String thing) {
        if (stage.session.outpost != null) {
            throw new StageException(
                    "not-distributable",
                    "it can't be distributed, because it uses " + thing + ". Run it without --cluster.");
        }
    }

    /** Gives back the memory and spools that the instance still holds. */
    void release() {
        releaseMemory(Long.MAX_VALUE);
        spools.forEach(Spool::close);
    }
}
