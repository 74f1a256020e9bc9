package io.stagecoach.testkit;

import io.stagecoach.api.Lifecycle;
import io.stagecoach.runtime.document.Json;
import io.stagecoach.runtime.library.Catalog;
import io.stagecoach.runtime.library.Descriptor;
import io.stagecoach.runtime.library.StageType;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.stream.Collectors;

/** A stage of the library that the test's class path makes. */
record TestedStage(Descriptor descriptor, Catalog catalog) {
    static TestedStage of(Class<? extends Lifecycle> type) {
        Catalog catalog = ClassPathLibrary.of(type.getClassLoader());
        String name = nameOf(type);
        StageType found = catalog.stages().get(name);
        if (found == null) {
            throw new IllegalArgumentException("The stage " + name + " can't be loaded."
                    + catalog.faults().stream()
                            .map(fault -> "\n  The " + fault.message())
                            .collect(Collectors.joining()));
        }
        return new TestedStage(found.descriptor(), catalog);
    }

    /** The annotation is gone at run time, and the descriptor is what is left of it. */
    private static String nameOf(Class<?> type) {
        try (InputStream in = type.getResourceAsStream("/META-INF/stagecoach/" + type.getName() + "_Provider.json")) {
            if (in == null) {
                throw new IllegalArgumentException(type.getName() + " is no stage. It needs @Stage, and the annotation"
                        + " processor sdk-processor must run when it is compiled.");
            }
            return Json.read(in.readAllBytes()).text("name");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String name() {
        return descriptor.name();
    }

    Descriptor.Kind kind() {
        return descriptor.kind();
    }

    void requireInput() {
        if (kind() == Descriptor.Kind.SOURCE) {
            throw new IllegalStateException(name() + " is a source, so it takes no input");
        }
    }

    void requireSideInput() {
        if (!descriptor.sideInput()) {
            throw new IllegalStateException(name() + " is no JoiningProcessor, so it takes no side input");
        }
    }
}
