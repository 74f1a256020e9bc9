package io.stagecoach.stage.script.javascript;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Column;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import io.stagecoach.stage.script.DeclaredFields;
import io.stagecoach.stage.script.ScriptText;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.mozilla.javascript.RhinoException;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;

/** Runs a script once a row, with the fields that it names as variables. All other columns are shared untouched. */
final class KettleDialect implements Dialect {
    private static final String STATUS = "trans_Status";
    private static final int CONTINUE = 0;
    private static final int SKIP = 1;
    private static final int ABORT = -1;
    private static final int ERROR = -2;

    /** So many are decoded sooner one by one than with all the others. */
    private static final int FEW_FIELDS = 4;

    private final Globals globals;
    private final ScriptableObject scope;
    private final Program program;
    private final Set<String> used;
    private final Set<String> assigned;
    private final List<Field> declared;
    private final Set<String> preset = new HashSet<>();
    private final Set<String> fieldVariables = new LinkedHashSet<>();
    private boolean aborted;

    /**
     * @param used the globals that the script, or a function of {@code init}, names
     * @param assigned those of them that either assigns to
     */
    KettleDialect(Globals globals, Program program, Set<String> used, Set<String> assigned, List<Field> declared) {
        this.globals = globals;
        this.scope = globals.scope;
        this.program = program;
        this.used = used;
        this.assigned = assigned;
        this.declared = declared;
        Map.of("CONTINUE", CONTINUE, "SKIP", SKIP, "ABORT", ABORT, "ERROR", ERROR)
                .forEach((name, code) -> globals.provide(name + "_TRANSFORMATION", code));
        scope.put(STATUS, scope, CONTINUE);
        globals.method(
                scope, "writeToLog", args -> globals.log(Level.INFO, args.length < 2 ? args : new Object[] {args[1]}));
        Scriptable parameters = (Scriptable) scope.get("params", scope);
        globals.method(scope, "getVariable", args -> {
            Object value = parameters.get(Operators.text(Globals.argument(args, 0)), parameters);
            return Values.isAbsent(value) ? Globals.argument(args, 1) : value;
        });
    }

    /** The output's schema, if it follows from the input's and the declared fields. */
    static Schema describe(Schema input, Program program, Set<String> assigned, List<Field> declared) {
        boolean known = declared.isEmpty()
                ? Set.of(STATUS).containsAll(program.names.assigned)
                        && assigned.stream().allMatch(name -> input.indexOf(name) < 0)
                : declared.stream().noneMatch(DeclaredFields::isUntyped);
        return known ? input.with(declared) : Schema.UNKNOWN;
    }

    @Override
    public void started() {
        used.stream().filter(name -> scope.has(name, scope)).forEach(preset::add);
        preset.add(STATUS);
        // Many tables have a column of this name.
        preset.remove("state");
    }

    @Override
    public boolean carriesState(String name) {
        return !fieldVariables.contains(name) && !program.names.temporary.contains(name);
    }

    @Override
    public void process(Batch batch, BatchMaker out) {
        Map<String, Integer> places = placesIn(batch.schema());
        IntFunction<Column> columns = 2 * places.size() < batch.schema().size() && places.size() <= FEW_FIELDS
                ? batch::columnAlone
                : batch::column;
        FieldVariable[] inputs = fieldVariables.stream()
                .map(name -> new FieldVariable(name, places.containsKey(name) ? columns.apply(places.get(name)) : null))
                .toArray(FieldVariable[]::new);
        ResultVariable[] results = results(batch, places, inputs);
        int[] kept = new int[batch.size()];
        int count = 0;
        for (int row = 0; row < batch.size() && !aborted; row++) {
            if (run(batch, row, inputs) && collect(batch, row, results, count)) {
                kept[count++] = row;
            }
        }
        Batch passed = count == batch.size() ? batch : batch.select(Arrays.copyOf(kept, count));
        out.add(ResultVariable.addTo(passed, results));
    }

    /** The field of each variable that has one. A name that means nothing else finds its field in any case. */
    private Map<String, Integer> placesIn(Schema schema) {
        Map<String, Integer> places = new HashMap<>();
        for (String name : used) {
            int place = schema.indexOf(name);
            if (place >= 0
                    && (schema.field(place).name().equals(name)
                            || !(preset.contains(name) || program.names.declared.contains(name)))) {
                places.put(name, place);
            }
        }
        fieldVariables.addAll(places.keySet());
        return places;
    }

    private ResultVariable[] results(Batch batch, Map<String, Integer> places, FieldVariable[] inputs) {
        List<Field> wanted = new ArrayList<>(declared);
        if (declared.isEmpty()) {
            for (String name : assigned) {
                boolean isNew = program.names.results.contains(name)
                        && (!preset.contains(name) || (program.names.declared.contains(name) && !name.equals(STATUS)));
                if (isNew || places.containsKey(name)) {
                    wanted.add(Field.of(name, Type.ANY));
                }
            }
            Arrays.stream(inputs)
                    .filter(input -> input.editable && !assigned.contains(input.name))
                    .forEach(input -> wanted.add(Field.of(input.name, Type.ANY)));
        }
        List<ResultVariable> results = new ArrayList<>();
        for (Field field : wanted) {
            Integer place = places.get(field.name());
            FieldVariable input = place == null
                    ? null
                    : Arrays.stream(inputs)
                            .filter(each -> each.name.equals(field.name()))
                            .findFirst()
                            .orElseThrow();
            String name =
                    place == null ? field.name() : batch.schema().field(place).name();
            if (input != null
                    && input.column != null
                    && DeclaredFields.isUntyped(field)
                    && !assigned.contains(input.name)) {
                results.add(ResultVariable.watching(
                        Field.of(name, input.column.type()), input, globals.values, batch.size()));
            } else {
                results.add(
                        new ResultVariable(field.name(), field.withName(name), input, globals.values, batch.size()));
            }
        }
        return results.toArray(ResultVariable[]::new);
    }

    /** Runs the script, and tells whether the row goes on. */
    private boolean run(Batch batch, int row, FieldVariable[] inputs) {
        int status;
        try {
            for (FieldVariable input : inputs) {
                scope.put(input.name, scope, input.read(row, globals.values));
            }
            globals.run(program);
            status = ScriptRuntime.toInt32(scope.get(STATUS, scope));
        } catch (RhinoException e) {
            globals.context.reject(batch.row(row), ScriptText.ERROR, null, Globals.describe(e));
            return false;
        }
        if (status == ERROR) {
            throw new StageException(
                    ScriptText.ERROR,
                    "the script set trans_Status to ERROR_TRANSFORMATION ("
                            + batch.row(row).origin() + ")");
        } else if (status == ABORT) {
            ScriptText.requireMayEndEarly(globals.context, "the script set trans_Status to ABORT_TRANSFORMATION");
        }
        aborted = status == ABORT;
        return status != SKIP && !aborted;
    }

    private boolean collect(Batch batch, int row, ResultVariable[] results, int count) {
        for (ResultVariable result : results) {
            try {
                result.add(scope.get(result.variable, scope), row);
            } catch (ValueException | RhinoException e) {
                Arrays.stream(results).forEach(each -> each.truncate(count));
                String name = result.field.name();
                globals.context.reject(
                        batch.row(row),
                        ValueException.CODE,
                        name,
                        "field \"" + name + "\" can't be set: " + e.getMessage());
                return false;
            }
        }
        return true;
    }
}
