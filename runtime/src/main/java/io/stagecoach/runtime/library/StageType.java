package io.stagecoach.runtime.library;

import io.stagecoach.api.Lifecycle;
import io.stagecoach.api.StageProvider;

/**
 * A stage that pipelines can name. Nothing here loads the library's code but {@link #stageClass}.
 *
 * @param provider the name of its {@link StageProvider} class
 */
public record StageType(Descriptor descriptor, Library library, String provider) {
    /** Loads the stage's class. Call it inside the stage's {@link Sandbox}. */
    public Class<? extends Lifecycle> stageClass() throws ReflectiveOperationException {
        return library.stageClass(provider);
    }
}
