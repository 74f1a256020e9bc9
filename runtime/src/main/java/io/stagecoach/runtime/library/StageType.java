package io.stagecoach.runtime.library;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Context;
import io.stagecoach.api.Lifecycle;
import io.stagecoach.api.StageProvider;
import io.stagecoach.security.Grants;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A stage that pipelines can name. Only {@link #create} loads the library's code.
 *
 * @param provider the name of its {@link StageProvider} class; empty if it has a factory
 * @param factory makes the instances of a stage that the host program passed in
 */
public record StageType(
        Descriptor descriptor,
        Library library,
        String provider,
        @Nullable Function<Context, ? extends Lifecycle> factory) {
    /** A stage without options, which runs with the permissions of the program that made it. */
    public static StageType ofHost(
            Descriptor.Kind kind, boolean sideInput, Function<Context, ? extends Lifecycle> factory) {
        ClassLoader loader = Objects.requireNonNullElse(
                Thread.currentThread().getContextClassLoader(), StageType.class.getClassLoader());
        return new StageType(
                new Descriptor("own-" + kind.word(), kind, sideInput, "", List.of()),
                new Library("host", Library.Origin.HOST, null, loader, Grants.none(), null, null),
                "",
                factory);
    }

    /** Makes an instance. Call it inside the stage's {@link Sandbox}. */
    public Lifecycle create(Map<String, Object> options, Context context) throws Exception {
        return factory == null
                ? StageFactory.create(library, provider, options, context)
                : requireNonNull(factory.apply(context), "the stage's factory returned null");
    }
}
