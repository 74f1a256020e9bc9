package io.stagecoach.runtime.library;

import io.stagecoach.api.StageProvider;

/**
 * A stage that pipelines can name. Nothing here loads the library's code.
 *
 * @param provider the name of its {@link StageProvider} class
 */
public record StageType(Descriptor descriptor, Library library, String provider) {}
