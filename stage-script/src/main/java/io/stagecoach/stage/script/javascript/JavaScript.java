package io.stagecoach.stage.script.javascript;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Context;
import io.stagecoach.api.Default;
import io.stagecoach.api.Field;
import io.stagecoach.api.Inputs;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Stage;
import io.stagecoach.api.StageException;
import io.stagecoach.api.StatefulProcessor;
import io.stagecoach.api.Template;
import io.stagecoach.api.Tuning;
import io.stagecoach.stage.script.DeclaredFields;
import io.stagecoach.stage.script.Limits;
import io.stagecoach.stage.script.Moments;
import io.stagecoach.stage.script.ScriptText;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.RhinoException;

/** Runs JavaScript on the rows, written as for StreamSets' evaluator or as for Kettle's step. */
@Stage(name = "javascript")
public final class JavaScript implements StatefulProcessor {
    /** How a script meets rows. */
    public enum Style {
        STREAMSETS,
        KETTLE
    }

    /** What a script in the style of StreamSets runs once for. */
    public enum Mode {
        BATCH,
        RECORD
    }

    /**
     * @param script the script
     * @param init a script that runs before the first row
     * @param destroy a script that runs when the stage stops
     * @param style `streamsets` for sdc.records and its kin, or `kettle` for fields as variables. By default the script shows which
     * @param mode whether a script in the style of StreamSets runs once a batch or once a record
     * @param fields the variables that become fields, as a list of names or a map from names to types. By default, all
     *     that the script sets at its top level
     * @param params values that the script finds in `params` and `sdc.userParams`
     * @param timeout the time that one run of the script may take
     */
    public record Config(
            Template script,
            Optional<Template> init,
            Optional<Template> destroy,
            Optional<Style> style,
            @Default("batch") Mode mode,
            @Nullable Object fields,
            Map<String, String> params,
            @Tuning @Default("10s") Duration timeout) {}

    private record Scripts(Program main, Optional<Program> init, Optional<Program> destroy) {}

    private record Running(Globals globals, Dialect dialect) {}

    private final Config config;
    private final Context context;
    private final Limits limits;
    private @Nullable Engine engine;
    private @Nullable Scripts scripts;
    private @Nullable Running running;

    public JavaScript(Config config, Context context) {
        this.config = config;
        this.context = context;
        this.limits = new Limits(config.timeout(), context);
    }

    @Override
    public List<String> outputs() {
        return scripts().main().names.properties.contains("toEvent") ? List.of(StreamSetsDialect.EVENTS) : List.of();
    }

    @Override
    public Schema describe(Inputs inputs, String output) {
        List<Field> declared = new DeclaredFields(config.fields()).list();
        if (style() == Style.STREAMSETS) {
            return Schema.UNKNOWN;
        }
        for (Field field : declared) {
            if (!used().contains(field.name())) {
                throw new StageException("bad-option", "the script has no variable \"" + field.name() + "\"")
                        .atOption("fields");
            }
        }
        return KettleDialect.describe(inputs.main().schema(), scripts().main(), assigned(), declared);
    }

    @Override
    public void open(Inputs inputs) throws IOException {
        Scripts all = scripts();
        List<Field> declared = new DeclaredFields(config.fields()).list();
        limits.open();
        within(() -> {
            Globals globals = new Globals(context, limits, config.params());
            Dialect dialect = style() == Style.STREAMSETS
                    ? new StreamSetsDialect(globals, all.main(), config.mode(), declared)
                    : new KettleDialect(globals, all.main(), used(), assigned(), declared);
            all.init().ifPresent(init -> runOnce(globals, init));
            globals.provideValuesOf(all.main());
            dialect.started();
            running = new Running(globals, dialect);
            return true;
        });
    }

    @Override
    public void process(Batch batch, BatchMaker out) throws IOException {
        within(() -> {
            running().dialect().process(batch, out);
            return true;
        });
    }

    @Override
    public Optional<byte[]> saveState() throws IOException {
        return within(() -> Optional.of(
                new SavedVariables(running().globals()).save(running().dialect()::carriesState)));
    }

    @Override
    public void restoreState(byte[] state) throws IOException {
        within(() -> {
            new SavedVariables(running().globals()).restore(state);
            return true;
        });
    }

    @Override
    public void cancel() {
        limits.cancel();
    }

    @Override
    public void close() throws IOException, InterruptedException {
        try (limits) {
            if (running != null && scripts().destroy().isPresent()) {
                limits.beginLast();
                within(() -> {
                    runOnce(running().globals(), scripts().destroy().orElseThrow());
                    return true;
                });
            }
        } catch (StageException e) {
            context.logger().log(Level.WARNING, e.getMessage());
        }
    }

    private static void runOnce(Globals globals, Program program) {
        globals.provideValuesOf(program);
        globals.run(program);
    }

    private Style style() {
        return config.style()
                .orElse(StreamSetsDialect.isUsedBy(scripts().main().names) ? Style.STREAMSETS : Style.KETTLE);
    }

    private Set<String> used() {
        return ofScriptAndInit(names -> names.used);
    }

    private Set<String> assigned() {
        return ofScriptAndInit(names -> names.assigned);
    }

    private Set<String> ofScriptAndInit(Function<Names, Set<String>> which) {
        Set<String> all = new LinkedHashSet<>(which.apply(scripts().main().names));
        scripts().init().ifPresent(init -> all.addAll(which.apply(init.names)));
        return all;
    }

    private Running running() {
        return Objects.requireNonNull(running);
    }

    private Scripts scripts() {
        if (scripts == null) {
            try (org.mozilla.javascript.Context entered = enter()) {
                scripts = new Scripts(
                        new Program(new ScriptText(ScriptText.SCRIPT, config.script()), entered),
                        config.init().map(text -> new Program(new ScriptText(ScriptText.INIT, text), entered)),
                        config.destroy().map(text -> new Program(new ScriptText(ScriptText.DESTROY, text), entered)));
            }
        }
        return scripts;
    }

    private org.mozilla.javascript.Context enter() {
        if (engine == null) {
            engine = new Engine(limits, Moments.zoneOf(context.conversion()));
        }
        return engine.enterContext();
    }

    private interface Work<T> {
        T run() throws IOException;
    }

    /** Does work with the engine on this thread. What a script throws, or is stopped by, fails the stage. */
    private <T> T within(Work<T> work) throws IOException {
        org.mozilla.javascript.Context entered = enter();
        try (entered) {
            return work.run();
        } catch (RhinoException e) {
            throw new StageException(ScriptText.ERROR, Globals.describe(e));
        } catch (Limits.Stop | StackOverflowError | OutOfMemoryError e) {
            if (!context.isCancelled()) {
                running = null;
            }
            throw limits.failure(e);
        }
    }
}
