package io.stagecoach.stage.script.groovy;

import static java.util.Objects.requireNonNull;

import com.alibaba.datax.common.element.Record;
import com.alibaba.datax.common.exception.DataXException;
import com.alibaba.datax.core.transport.transformer.GroovyTransformerStaticUtil;
import com.alibaba.datax.transformer.Transformer;
import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Context;
import io.stagecoach.api.Default;
import io.stagecoach.api.Inputs;
import io.stagecoach.api.Processor;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Spelling;
import io.stagecoach.api.Stage;
import io.stagecoach.api.Template;
import io.stagecoach.api.Tuning;
import io.stagecoach.datax.api.Records;
import io.stagecoach.stage.script.Limits;
import io.stagecoach.stage.script.ScriptText;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import org.codehaus.groovy.control.customizers.ImportCustomizer;
import org.jspecify.annotations.Nullable;

/** Runs Groovy on each row as a DataX record, as DataX's dx_groovy does. */
@Stage(name = "dx-groovy")
public final class DxGroovy implements Processor {
    /**
     * @param script the body of a method that has {@code record}, and returns it, or null to drop the row
     * @param imports whole import statements
     * @param timeout how long the script may take for one row
     * @param text how the record's columns spell times and bytes
     */
    public record Config(
            Template script,
            List<String> imports,
            @Tuning @Default("10s") Duration timeout,
            Spelling text) {}

    private final Config config;
    private final Context context;
    private final Limits limits;
    private boolean checked;
    private @Nullable Records records;

    public DxGroovy(Config config, Context context) {
        this.config = config;
        this.context = context;
        this.limits = new Limits(config.timeout(), context);
    }

    @Override
    public Schema describe(Inputs inputs, String output) {
        if (!checked) {
            Compilation unused = compile();
            checked = true;
        }
        return Schema.UNKNOWN;
    }

    @Override
    public void open(Inputs inputs) throws ReflectiveOperationException {
        Compilation compilation = compile();
        compilation.holdTo(limits);
        Transformer rule = (Transformer) compilation.compiled().getConstructor().newInstance();
        records = new Records(context, config.text(), record -> {
            limits.begin();
            try {
                return rule.evaluate(record);
            } finally {
                limits.end();
            }
        });
        limits.open();
    }

    @Override
    public void process(Batch batch, BatchMaker out) {
        try {
            requireNonNull(records).process(batch, out);
        } catch (Limits.Stop | StackOverflowError | AssertionError e) {
            throw limits.failure(e);
        }
    }

    @Override
    public void cancel() {
        limits.cancel();
    }

    @Override
    public void close() throws InterruptedException {
        limits.close();
    }

    private Compilation compile() {
        ScriptText text = new ScriptText(ScriptText.SCRIPT, config.script());
        String imports = config.imports().stream()
                .map(line -> line.replaceAll("\\R|$", ";"))
                .collect(Collectors.joining());
        // Record is imported by name, or the JDK's class would win.
        return new Compilation(
                text,
                imports + "class DxRule extends Transformer { Record evaluate(Record record, Object... paras) { "
                        + text.source() + "\n} }",
                new ImportCustomizer()
                        .addStarImports(Record.class.getPackageName())
                        .addImports(Record.class.getName(), Transformer.class.getName(), DataXException.class.getName())
                        .addStaticStars(GroovyTransformerStaticUtil.class.getName()));
    }
}
