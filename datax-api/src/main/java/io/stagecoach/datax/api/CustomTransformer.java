package io.stagecoach.datax.api;

import static java.util.Objects.requireNonNull;

import com.alibaba.datax.transformer.ComplexTransformer;
import com.alibaba.datax.transformer.NamedTransformer;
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
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a transformer that was written for DataX. */
@Stage(name = "datax-transformer")
public final class CustomTransformer implements Processor {
    private static final String SHARED_NAME = "transformer";

    /** A transformer expects to be the only one of its run. Instances can share only text, so they find it here. */
    private static final Map<String, NamedTransformer> RUNNING = new ConcurrentHashMap<>();

    /**
     * @param className the transformer's class
     * @param columnIndex its first argument
     * @param paras its further arguments
     * @param context a JSON object, which a ComplexTransformer gets as a map
     * @param text how its columns spell times and bytes
     */
    public record Config(
            String className,
            @Default("0") int columnIndex,
            List<String> paras,
            Optional<String> context,
            Spelling text) {}

    private final Config config;
    private final Context context;
    private String began = "";
    private @Nullable Records records;

    public CustomTransformer(Config config, Context context) {
        this.config = config;
        this.context = context;
    }

    @Override
    public Schema describe(Inputs inputs, String output) {
        Records.requirePlace(inputs.main().schema(), config.columnIndex());
        type();
        return Schema.UNKNOWN;
    }

    @Override
    public void begin() throws Exception {
        RUNNING.remove(began);
        began = UUID.randomUUID().toString();
        RUNNING.put(began, create());
        context.share(SHARED_NAME, began);
    }

    @Override
    public void open(Inputs inputs) throws Exception {
        NamedTransformer shared = RUNNING.get(context.shared(SHARED_NAME).orElse(""));
        NamedTransformer transformer = shared == null ? create() : shared;
        Object[] paras = Stream.<Object>concat(Stream.of(config.columnIndex()), config.paras().stream())
                .toArray();
        Map<String, Object> map = config.context().map(this::parse).orElse(null);
        records = new Records(
                context,
                config.text(),
                transformer instanceof ComplexTransformer complex
                        ? record -> complex.evaluate(record, map, paras)
                        : record -> ((Transformer) transformer).evaluate(record, paras));
    }

    @Override
    public void process(Batch batch, BatchMaker out) {
        Records.requirePlace(batch.schema(), config.columnIndex());
        requireNonNull(records).process(batch, out);
    }

    @Override
    public void close() {
        RUNNING.remove(began);
    }

    private Class<? extends NamedTransformer> type() {
        try {
            return Class.forName(config.className(), false, CustomTransformer.class.getClassLoader())
                    .asSubclass(NamedTransformer.class);
        } catch (ClassNotFoundException | ClassCastException | LinkageError e) {
            throw new StageException(
                    "library-broken", config.className() + " can't be loaded as a transformer: " + e, e);
        }
    }

    private NamedTransformer create() throws Exception {
        try {
            return type().getConstructor().newInstance();
        } catch (NoSuchMethodException | IllegalAccessException e) {
            throw new StageException(
                    "library-broken",
                    config.className() + " must be public, with a public constructor that takes nothing",
                    e);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof Exception cause ? cause : e;
        }
    }

    private Map<String, Object> parse(String json) {
        if (context.conversion().convert("[" + json + "]", Type.list(Type.ANY)) instanceof List<?> list
                && list.size() == 1
                && list.get(0) instanceof Map<?, ?> members) {
            return mapOf(members);
        }
        throw new StageException("bad-option", "`context` is no JSON object").atOption("context");
    }

    private static Map<String, Object> mapOf(Map<?, ?> members) {
        Map<String, Object> map = new LinkedHashMap<>();
        members.forEach((name, value) -> map.put(String.valueOf(name), narrowed(value)));
        return map;
    }

    /** Transformers cast a small number to {@code Integer}. */
    private static @Nullable Object narrowed(@Nullable Object value) {
        if (value instanceof Map<?, ?> members) {
            return mapOf(members);
        } else if (value instanceof List<?> items) {
            return new ArrayList<>(
                    items.stream().map(CustomTransformer::narrowed).toList());
        }
        return value instanceof Long number && number == number.intValue() ? (Object) number.intValue() : value;
    }
}
