package io.stagecoach.runtime.library;

import io.stagecoach.api.Lifecycle;
import io.stagecoach.api.StageProvider;
import java.util.ServiceLoader;

/** A stage that pipelines can name. Nothing here runs the library's code but {@link #stageClass}. */
public record StageType(Descriptor descriptor, Library library, ServiceLoader.Provider<StageProvider> provider) {
    /** Loads the stage's class. Call it inside the stage's {@link Sandbox}. */
    public Class<? extends Lifecycle> stageClass() {
        return provider.get().stageClass();
    }
}
