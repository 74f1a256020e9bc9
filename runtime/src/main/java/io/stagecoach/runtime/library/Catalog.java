package io.stagecoach.runtime.library;

import io.stagecoach.security.Policy;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The libraries that were found, their stages, and what is wrong with those that can't be used. */
public final class Catalog implements Closeable {
    /** The bundled library whose stages run code that a pipeline holds. */
    public static final String SCRIPTS = "script";

    private final Policy policy;
    private final List<Library> libraries = new ArrayList<>();
    private final Map<String, StageType> stages = new TreeMap<>();
    private final List<Fault> faults = new ArrayList<>();
    private boolean refusesScripts;

    /** Why a library, or one of its stages, was left out. */
    public record Fault(String library, String reason) {
        public String message() {
            return "library \"" + library + "\" " + reason;
        }
    }

    Catalog(Policy policy) {
        this.policy = policy;
    }

    /** The libraries and faults of several catalogs, which stay the ones to close. */
    public static Catalog join(Policy policy, List<Catalog> parts) {
        Catalog whole = new Catalog(policy);
        for (Catalog part : parts) {
            whole.faults.addAll(part.faults);
            for (Library library : part.libraries) {
                whole.add(
                        library,
                        part.stages.values().stream()
                                .filter(type -> type.library().equals(library))
                                .toList());
            }
        }
        return whole;
    }

    /** The policy that the libraries, and the pipelines that use them, are under. */
    public Policy policy() {
        return policy;
    }

    public List<Library> libraries() {
        return List.copyOf(libraries);
    }

    /** Every stage, by name and in order of name. */
    public Map<String, StageType> stages() {
        return Collections.unmodifiableMap(stages);
    }

    public List<Fault> faults() {
        return List.copyOf(faults);
    }

    /** Has pipelines that hold a script refused, since nothing would restrain it. */
    public void refuseScripts() {
        refusesScripts = true;
    }

    public boolean refuses(StageType type) {
        return refusesScripts && type.library().id().equals(SCRIPTS);
    }

    /** Adds a library. A stage name stays with the library that had it first. */
    void add(Library library, List<StageType> types) {
        libraries.add(library);
        for (StageType type : types) {
            String name = type.descriptor().name();
            StageType first = stages.putIfAbsent(name, type);
            if (first != null) {
                addFault(
                        library.id(),
                        "has a duplicate stage \"" + name + "\", which is left out: library \""
                                + first.library().id() + "\" already has that name");
            }
        }
    }

    void addFault(String library, String reason) {
        faults.add(new Fault(library, reason));
    }

    @Override
    public void close() throws IOException {
        for (Library library : libraries) {
            library.close();
        }
    }
}
