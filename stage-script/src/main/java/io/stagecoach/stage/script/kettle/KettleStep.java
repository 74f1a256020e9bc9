package io.stagecoach.stage.script.kettle;

import io.stagecoach.stage.script.ScriptText;
import java.lang.System.Logger.Level;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The class that a body with {@code processRow} is compiled into. */
@SuppressWarnings("NullAway.Init")
public abstract class KettleStep {
    /** Which row a field belongs to. */
    public enum Fields {
        In,
        Out
    }

    protected final KettleStep parent = this;
    protected boolean first = true;
    protected StepDataInterface data;

    KettleScript host;

    /** Called for each row, and then until it returns false. */
    public abstract boolean processRow(StepMetaInterface meta, StepDataInterface data) throws Exception;

    public boolean init(StepMetaInterface meta, StepDataInterface given) {
        return true;
    }

    public void dispose(StepMetaInterface meta, StepDataInterface given) {}

    public boolean initImpl(StepMetaInterface meta, StepDataInterface given) {
        return true;
    }

    public void disposeImpl(StepMetaInterface meta, StepDataInterface given) {}

    /** The next row, or null after the last. */
    public @Nullable Object @Nullable [] getRow() throws KettleException {
        return host.take();
    }

    public void putRow(RowMetaInterface layout, @Nullable Object[] row) throws KettleException {
        host.put(layout, row);
    }

    /** Rejects the row that was read last. */
    public void putError(
            RowMetaInterface layout,
            @Nullable Object[] row,
            long count,
            @Nullable String description,
            @Nullable String field,
            @Nullable String code)
            throws KettleException {
        host.reject(Objects.requireNonNullElse(code, ScriptText.ERROR), field, String.valueOf(description));
    }

    /** A field of the output that is not there yet is added. */
    public FieldHelper get(Fields side, String name) throws KettleException {
        return side == Fields.In ? host.layout.input(name) : host.layout.output(name);
    }

    public @Nullable Object[] createOutputRow(@Nullable Object @Nullable [] row, int size) {
        return RowDataUtil.createResizedCopy(row, size);
    }

    public RowMetaInterface getInputRowMeta() {
        return data.inputRowMeta;
    }

    public void setOutputDone() {
        host.outputDone = true;
    }

    public boolean isStopped() {
        return host.setting.context().isCancelled();
    }

    public @Nullable String getParameter(String name) {
        return host.setting.params().get(name);
    }

    public @Nullable String getVariable(String name) {
        return getParameter(name);
    }

    public @Nullable String getVariable(String name, @Nullable String fallback) {
        return host.setting.params().getOrDefault(name, fallback);
    }

    public void logBasic(String message) {
        log(Level.INFO, message);
    }

    public void logMinimal(String message) {
        log(Level.INFO, message);
    }

    public void logDetailed(String message) {
        log(Level.DEBUG, message);
    }

    public void logDebug(String message) {
        log(Level.DEBUG, message);
    }

    public void logError(String message) {
        log(Level.ERROR, message);
    }

    public void logError(String message, Throwable cause) {
        log(Level.ERROR, message + ": " + cause);
    }

    private void log(Level level, String message) {
        host.setting.context().logger().log(level, String.valueOf(message));
    }
}
