package io.stagecoach.stage.script.kettle;

import io.stagecoach.api.Column;
import io.stagecoach.api.Field;
import io.stagecoach.api.Row;
import io.stagecoach.api.RowWriter;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import io.stagecoach.stage.script.ClassFields;
import io.stagecoach.stage.script.DeclaredFields;
import io.stagecoach.stage.script.Moments;
import io.stagecoach.stage.script.RowScript;
import io.stagecoach.stage.script.ScriptText;
import java.lang.System.Logger.Level;
import java.time.ZoneId;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.Date;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Drives a {@link KettleStep}: hands it each row as an array, and passes on only the values that it changed. */
public final class KettleScript implements RowScript {
    final Setting setting;
    final Layout layout;
    boolean outputDone;

    private final KettleStep step;
    private final ZoneId zone;
    private final Map<String, Field> declared;
    private final StepMetaInterface meta = new StepMetaInterface() {};
    private @Nullable Row current;
    private @Nullable Object[] given = {};
    private boolean taken;
    private boolean ended;
    private long dropped;

    public KettleScript(KettleStep step, Setting setting) {
        this.step = step;
        this.setting = setting;
        zone = Moments.zoneOf(setting.context().conversion());
        declared = DeclaredFields.typed(setting.fields());
        layout = new Layout(setting.fields(), zone);
        step.host = this;
        step.data = new StepDataInterface(layout.input, layout.output);
        if (!step.init(meta, step.data)) {
            throw new StageException(ScriptText.ERROR, "the script's init returned false");
        }
    }

    @Override
    public void run(Row row) throws Exception {
        layout.adopt(row.batch().schema());
        current = row;
        taken = false;
        while (!taken && !ended) {
            if (!step.processRow(meta, step.data)) {
                ScriptText.requireMayEndEarly(
                        setting.context(), "processRow returned false before the end of its input");
                if (!outputDone) {
                    throw new StageException(
                            ScriptText.ERROR,
                            "processRow returned false before the end of its input, which would drop all further rows."
                                    + " To skip one row, return true. To end early, call setOutputDone() first.");
                }
                ended = true;
            }
        }
        if (!taken) {
            dropped++;
        }
    }

    @Override
    public void finish() throws Exception {
        if (dropped > 0) {
            setting.context()
                    .logger()
                    .log(
                            Level.WARNING,
                            "processRow returned false before the end of its input, which dropped " + dropped
                                    + (dropped == 1 ? " row" : " rows")
                                    + " that it had not read. To skip only one row, return true.");
        }
        current = null;
        given = new Object[0];
        while (!ended) {
            ended = !step.processRow(meta, step.data);
        }
    }

    @Override
    public void close() {
        step.dispose(meta, step.data);
    }

    @Override
    public Map<String, @Nullable Object> state() throws IllegalAccessException {
        return ClassFields.save(
                step,
                Map.<String, @Nullable Object>of("first", step.first, "input", layout.input, "output", layout.output));
    }

    @Override
    public void restore(Map<String, @Nullable Object> state) throws IllegalAccessException {
        ClassFields.restore(step, state);
        step.first = Boolean.TRUE.equals(state.get("first"));
        layout.input = (RowMetaInterface) Objects.requireNonNull(state.get("input"));
        layout.output = (RowMetaInterface) Objects.requireNonNull(state.get("output"));
        step.data = new StepDataInterface(layout.input, layout.output);
    }

    @Nullable
    Object @Nullable [] take() {
        Row row = current;
        if (row == null) {
            return null;
        } else if (taken) {
            throw new StageException(
                    ScriptText.ERROR,
                    "getRow() was called twice in one processRow. Handle one row"
                            + " and return true: processRow is called again for the next.");
        }
        taken = true;
        given = new Object[layout.output.size()];
        for (int place = 0; place < given.length; place++) {
            int column = layout.columnAt(place);
            Object value = column < 0 ? null : row.batch().column(column).get(row.index());
            given[place] = value instanceof Temporal time && Moments.isMoment(time) ? new FieldDate(time, zone) : value;
        }
        return Arrays.copyOf(given, given.length + RowDataUtil.SPARE);
    }

    @SuppressWarnings("ReferenceEquality")
    void put(RowMetaInterface fields, @Nullable Object[] values) {
        Row base = taken ? current : null;
        RowWriter row = base == null ? setting.out().add() : setting.out().add(base);
        for (int place = 0; place < fields.size(); place++) {
            FieldHelper field = fields.fields.get(place);
            Object value = field.getObject(values);
            int column = base == null ? -1 : layout.columnAt(place);
            Field typed = declared.get(field.name);
            if (base == null || column < 0) {
                if (value != null || place >= layout.input.size()) {
                    row.set(
                            field.name,
                            FieldDate.toField(
                                    value,
                                    typed == null ? Type.Kind.ANY : typed.type().kind(),
                                    zone));
                }
                continue;
            }
            Column old = base.batch().column(column);
            Object converted = FieldDate.toField(value, old.type().kind(), zone);
            boolean same = value == given[place]
                    && !(value instanceof byte[])
                    && (!(value instanceof Date) || Objects.equals(converted, old.get(base.index())));
            if (!same || typed != null) {
                row.set(field.name, converted);
            }
        }
        if (values.length > layout.output.size() && values[layout.output.size()] != null) {
            throw new StageException(
                    ScriptText.ERROR,
                    "the row has a value after its last field. Name that field in the option `fields`.");
        }
    }

    void reject(String code, @Nullable String field, String message) {
        setting.out().reject(current == null ? Row.of(Map.of()) : current, code, field, message);
    }
}
