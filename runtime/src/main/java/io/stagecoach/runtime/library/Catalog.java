package io.stagecoach.runtime.library;

import io.stagecoach.security.Policy;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The libraries that were found, their stages, and what is wrong with those that can't be used. A bundled library is
 * opened only when something is asked that it could answer, so that a run pays for just those that it uses.
 */
public final class Catalog implements Closeable {
    /** Most stages are named after their bundled library, as {@code jdbc-source} is. Most others are in this one. */
    private static final String GENERAL_LIBRARY = "transform";

    private static final Comparator<Library> BUNDLED_FIRST = Comparator.comparing(
                    (Library library) -> library.origin() != Library.Origin.BUNDLED)
            .thenComparing(Library::id);

    private final Policy policy;
    private final List<Library> libraries = new ArrayList<>();
    private final Map<String, StageType> stages = new TreeMap<>();
    private final List<Fault> faults = new ArrayList<>();

    /** What adds each library that has not been opened, by its id. */
    private final Map<String, Runnable> unopened = new TreeMap<>();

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
            whole.faults.addAll(part.faults());
            for (Library library : part.libraries()) {
                whole.add(
                        library,
                        part.stages().values().stream()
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

    public synchronized List<Library> libraries() {
        openAll();
        return libraries.stream().sorted(BUNDLED_FIRST).toList();
    }

    /** Every stage, by name and in order of name. */
    public synchronized Map<String, StageType> stages() {
        openAll();
        return Collections.unmodifiableMap(stages);
    }

    /** The stage of this name; null if there is none. */
    public synchronized @Nullable StageType stage(String name) {
        for (String id : List.of(name.split("-", 2)[0], GENERAL_LIBRARY)) {
            if (!stages.containsKey(name)) {
                open(id);
            }
        }
        return stages.containsKey(name) ? stages.get(name) : stages().get(name);
    }

    public synchronized List<Fault> faults() {
        openAll();
        return faultsSoFar();
    }

    /** As {@link #faults}, but for the bundled libraries that nothing has needed yet. */
    public synchronized List<Fault> faultsSoFar() {
        return List.copyOf(faults);
    }

    /** Puts off a bundled library's {@link #add}. */
    synchronized void defer(String id, Runnable adding) {
        unopened.put(id, adding);
    }

    private void open(String id) {
        Runnable adding = unopened.remove(id);
        if (adding != null) {
            adding.run();
        }
    }

    private void openAll() {
        List.copyOf(unopened.keySet()).forEach(this::open);
    }

    /** Adds a library. A stage name stays with the library that had it first. */
    synchronized void add(Library library, List<StageType> types) {
        if (library.origin() != Library.Origin.BUNDLED && !types.isEmpty()) {
            openAll();
        }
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

    synchronized void addFault(String library, String reason) {
        faults.add(new Fault(library, reason));
    }

    @Override
    public synchronized void close() throws IOException {
        unopened.clear();
        for (Library library : libraries) {
            library.close();
        }
    }
}
