package io.stagecoach.api;

/** The {@link java.util.ServiceLoader} entry of one stage. The annotation processor writes it; authors never do. */
public interface StageProvider {
    /** The level of this API. It rises with each release that adds to it; a runtime refuses a higher one. */
    int SDK_LEVEL = 1;

    /** The class that carries {@link Stage}. Called when a pipeline first names the stage. */
    Class<? extends Lifecycle> stageClass();
}
