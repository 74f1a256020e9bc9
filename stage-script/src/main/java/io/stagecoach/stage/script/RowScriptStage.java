package io.stagecoach.stage.script;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Context;
import io.stagecoach.api.Default;
import io.stagecoach.api.Field;
import io.stagecoach.api.Inputs;
import io.stagecoach.api.RetryableException;
import io.stagecoach.api.Row;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.api.StatefulProcessor;
import io.stagecoach.api.Template;
import io.stagecoach.api.Tuning;
import io.stagecoach.api.ValueException;
import java.lang.reflect.InvocationTargetException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the stages for Java and Groovy do alike: run a script on each row, within limits, and keep its state. */
public abstract class RowScriptStage implements StatefulProcessor {
    private static final int STATE_VERSION = 1;
    private static final int MAX_CAUSES = 20;

    /**
     * @param script the script
     * @param fields a map from fields that the script sets to their types. By default the values decide
     * @param params values that the script finds in `params`
     * @param timeout the time that the script may take for one row
     */
    public record Config(
            Template script,
            @Nullable Object fields,
            Map<String, String> params,
            @Tuning @Default("10s") Duration timeout) {}

    private final Config config;
    private final Context context;
    private final Limits limits;
    private FieldReads reads = new FieldReads();
    private @Nullable PendingRows pending;
    private @Nullable RowScript script;

    private interface Work {
        void run() throws Exception;
    }

    protected RowScriptStage(Config config, Context context) {
        this.config = config;
        this.context = context;
        this.limits = new Limits(config.timeout(), context);
    }

    /**
     * @param reads is told the fields that the script names
     * @throws StageException at the line of the first fault
     */
    protected abstract RowScript.Compiled compile(ScriptText text, FieldReads reads) throws Exception;

    @Override
    public Schema describe(Inputs inputs, String output) throws Exception {
        declared();
        compiled(inputs);
        return Schema.UNKNOWN;
    }

    @Override
    public void open(Inputs inputs) throws Exception {
        RowScript.Compiled compiled = compiled(inputs);
        pending = new PendingRows(context, declared());
        RowScript.Setting setting = new RowScript.Setting(pending, context, limits, config.params(), declared());
        limits.open();
        require(() -> script = compiled.start(setting));
    }

    @Override
    public void process(Batch batch, BatchMaker out) {
        reads.expectIn(batch, context);
        for (Row row : batch) {
            Throwable thrown = attempt(() -> script().run(row));
            if (thrown == null) {
                pending().flush(out);
            } else {
                pending().discard();
                context.reject(
                        row,
                        thrown instanceof ValueException ? ValueException.CODE : ScriptText.ERROR,
                        null,
                        describe(thrown));
            }
        }
    }

    @Override
    public void finish(BatchMaker out) {
        require(() -> script().finish());
        pending().flush(out);
    }

    @Override
    public Optional<byte[]> saveState() throws Exception {
        return Optional.of(StoredState.write(STATE_VERSION, script().state()));
    }

    @Override
    public void restoreState(byte[] state) throws Exception {
        script().restore(StoredState.read(STATE_VERSION, state));
    }

    @Override
    public void cancel() {
        limits.cancel();
    }

    @Override
    public void close() throws InterruptedException {
        try (limits) {
            if (script != null) {
                limits.beginLast();
                require(() -> script().close());
            }
        }
    }

    private RowScript.Compiled compiled(Inputs inputs) throws Exception {
        ScriptText text = new ScriptText(ScriptText.SCRIPT, config.script());
        try {
            reads = new FieldReads();
            RowScript.Compiled compiled = compile(text, reads);
            reads.requireIn(inputs.main().schema(), text);
            return compiled;
        } catch (StackOverflowError e) {
            throw text.tooDeep();
        }
    }

    private void require(Work work) {
        Throwable thrown = attempt(work);
        if (thrown != null) {
            throw new StageException(ScriptText.ERROR, describe(thrown));
        }
    }

    /** Returns what the script threw, if a row can be to blame for it. Anything else fails the stage. */
    private @Nullable Throwable attempt(Work work) {
        limits.begin();
        Throwable thrown = null;
        try {
            work.run();
        } catch (Throwable e) {
            thrown = e instanceof InvocationTargetException || e instanceof ExceptionInInitializerError
                    ? Objects.requireNonNullElse(e.getCause(), e)
                    : e;
        }
        limits.end();
        Error fatal = thrown instanceof Error error && !(thrown instanceof AssertionError) ? error : limits.reached();
        if (fatal != null) {
            script = null;
            pending().discard();
            throw limits.failure(fatal);
        }
        return thrown == null ? null : blamingTheRow(thrown);
    }

    private static Throwable blamingTheRow(Throwable thrown) {
        for (Throwable cause : Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
                .limit(MAX_CAUSES)
                .toList()) {
            if (cause instanceof SecurityException) {
                throw new StageException("denied", ScriptText.placeOf(cause) + cause.getMessage());
            } else if (cause instanceof RetryableException outage) {
                throw outage;
            } else if (cause instanceof StageException known && !(cause instanceof ValueException)) {
                throw new StageException(known.code(), ScriptText.placeOf(cause) + cause.getMessage());
            }
        }
        return thrown;
    }

    private static String describe(Throwable thrown) {
        return ScriptText.placeOf(thrown)
                + (thrown instanceof StageException ? thrown.getMessage() : thrown.toString());
    }

    private List<Field> declared() {
        return new DeclaredFields(config.fields()).list();
    }

    private RowScript script() {
        return Objects.requireNonNull(script);
    }

    private PendingRows pending() {
        return Objects.requireNonNull(pending);
    }
}
