package io.stagecoach.stage.script.javascript;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Field;
import io.stagecoach.api.Row;
import io.stagecoach.api.Type;
import io.stagecoach.stage.script.ScriptText;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.NativeArray;
import org.mozilla.javascript.RhinoException;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;
import org.mozilla.javascript.TopLevel;
import org.mozilla.javascript.Undefined;

/** Runs a script once a batch or once a record, with {@code sdc} and the globals that came before it. */
final class StreamSetsDialect implements Dialect {
    /** The output that {@code toEvent} writes to. */
    static final String EVENTS = "event";

    private final Globals globals;
    private final ScriptableObject scope;
    private final Program program;
    private final JavaScript.Mode mode;
    private final RecordWriter writer;
    private final Scriptable sdc;
    private final Set<String> lasting = new HashSet<>();
    private @Nullable BatchMaker out;

    StreamSetsDialect(Globals globals, Program program, JavaScript.Mode mode, List<Field> declared) {
        this.globals = globals;
        this.scope = globals.scope;
        this.program = program;
        this.mode = mode;
        writer = new RecordWriter(globals, declared);
        sdc = globals.values.newObject();
        globals.provide("sdc", sdc);
        globals.provide("sdcFunctions", sdc);
        TypedNull.NAMES.forEach(name -> provide("NULL_" + name, new TypedNull()));
        provide("records", Undefined.instance);
        sdc.put("log", sdc, scope.get("log", scope));
        sdc.put("userParams", sdc, scope.get("params", scope));
        ((ScriptableObject) sdc)
                .defineProperty(
                        "state",
                        () -> scope.get("state", scope),
                        state -> scope.put("state", scope, state),
                        ScriptableObject.DONTENUM);
        defineOutputs();
        defineFunctions();
    }

    /** Whether a script is written in this style. */
    static boolean isUsedBy(Names names) {
        Set<String> free = new HashSet<>(names.used);
        free.removeAll(names.declared);
        return free.contains("sdc")
                || free.contains("sdcFunctions")
                || (free.contains("records")
                        && names.properties.contains("write")
                        && (free.contains("output") || free.contains("error")));
    }

    private void provide(String name, Object value) {
        globals.provide(name, value);
        sdc.put(name, sdc, value);
    }

    private void defineOutputs() {
        Scriptable output = globals.values.newObject();
        globals.method(output, "write", args -> {
            writer.write(record(args), out());
            return Undefined.instance;
        });
        provide("output", output);
        Scriptable error = globals.values.newObject();
        globals.method(error, "write", args -> {
            out();
            writer.reject(record(args), Operators.text(Globals.argument(args, 1)));
            return Undefined.instance;
        });
        provide("error", error);
        globals.method(sdc, "toEvent", args -> {
            writer.write(record(args), out().to(EVENTS));
            return Undefined.instance;
        });
    }

    private void defineFunctions() {
        globals.method(
                sdc,
                "createRecord",
                args -> new ScriptRecord(globals, null, Operators.text(Globals.argument(args, 0)), null));
        globals.method(sdc, "createMap", args -> globals.values.newObject());
        globals.method(sdc, "createEvent", args -> {
            ScriptRecord event = new ScriptRecord(globals, null, "event", null);
            Scriptable attributes = (Scriptable) Objects.requireNonNull(event.get("attributes", event));
            attributes.put("sdc.event.type", attributes, Operators.text(Globals.argument(args, 0)));
            attributes.put("sdc.event.version", attributes, Operators.text(Globals.argument(args, 1)));
            return event;
        });
        globals.method(
                sdc, "getFieldNull", args -> fieldOrNull(record(args), Operators.text(Globals.argument(args, 1))));
        globals.method(sdc, "isPreview", args -> globals.context.isPreview());
        globals.method(sdc, "isStopped", args -> globals.context.isCancelled());
        globals.method(sdc, "pipelineParameters", args -> sdc.get("userParams", sdc));
    }

    /** @param path such as {@code /order/lines[0]/sku} */
    private @Nullable Object fieldOrNull(ScriptRecord record, String path) {
        Object value = record.value();
        Type type = Type.ANY;
        for (String step : Pattern.compile("[^/\\[\\]]+")
                .matcher(path)
                .results()
                .map(MatchResult::group)
                .toList()) {
            if (!(value instanceof Scriptable object)) {
                return null;
            }
            type = object instanceof RowObject row ? row.typeOf(step) : Type.ANY;
            value = ScriptRuntime.getObjectElem(object, step, org.mozilla.javascript.Context.getCurrentContext());
        }
        return value == null ? sdc.get(TypedNull.nameFor(type), sdc) : Values.isAbsent(value) ? null : value;
    }

    private static ScriptRecord record(Object[] args) {
        if (Globals.argument(args, 0) instanceof ScriptRecord record) {
            return record;
        }
        throw ScriptRuntime.typeError("this takes a record, from sdc.records or sdc.createRecord");
    }

    private BatchMaker out() {
        if (out == null) {
            throw ScriptRuntime.typeError("records can't be written from init or destroy");
        }
        return out;
    }

    @Override
    public void started() {
        Arrays.stream(scope.getIds()).forEach(id -> lasting.add(id.toString()));
    }

    @Override
    public boolean carriesState(String name) {
        return lasting.contains(name);
    }

    @Override
    public void process(Batch batch, BatchMaker maker) {
        Map<String, Integer> places = new HashMap<>();
        batch.schema().fields().forEach(field -> places.put(field.name().intern(), places.size()));
        Object[] records = new Object[batch.size()];
        Arrays.setAll(records, row -> new ScriptRecord(globals, batch.row(row), "", rootOf(batch.row(row), places)));
        String[] passing = program.names.assigned.stream()
                .filter(name -> !lasting.contains(name) && !program.names.temporary.contains(name))
                .filter(name -> !scope.has(name, scope) || scope.getAttributes(name) != ScriptableObject.DONTENUM)
                .toArray(String[]::new);
        out = maker;
        try {
            if (mode == JavaScript.Mode.BATCH) {
                run(records, passing);
                return;
            }
            for (int row = 0; row < records.length; row++) {
                try {
                    run(new Object[] {records[row]}, passing);
                } catch (RhinoException e) {
                    globals.context.reject(batch.row(row), ScriptText.ERROR, null, Globals.describe(e));
                }
            }
        } finally {
            out = null;
        }
    }

    /** @param passing the variables that don't last from one run of the script to the next */
    private void run(Object[] records, String[] passing) {
        for (String name : passing) {
            scope.put(name, scope, Undefined.instance);
        }
        Scriptable array = org.mozilla.javascript.Context.getCurrentContext().newArray(scope, records);
        scope.put("records", scope, array);
        sdc.put("records", sdc, array);
        globals.run(program);
    }

    /** A row whose only field is a list named {@code value} is that list. It answers to the field's name as well. */
    private Object rootOf(Row row, Map<String, Integer> places) {
        RowObject object = new RowObject(
                row, places, globals.values, scope, TopLevel.getBuiltinPrototype(scope, TopLevel.Builtins.Object));
        Type.Kind kind = object.typeOf(ScriptRecord.VALUE).kind();
        if (places.containsKey(ScriptRecord.VALUE)
                && (kind == Type.Kind.LIST || kind == Type.Kind.ANY)
                && object.get(ScriptRecord.VALUE, object) instanceof NativeArray list
                && object.getIds().length == 1) {
            list.defineProperty(ScriptRecord.VALUE, list, ScriptableObject.DONTENUM);
            return list;
        }
        return object;
    }
}
