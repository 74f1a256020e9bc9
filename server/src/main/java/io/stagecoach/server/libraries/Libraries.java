package io.stagecoach.server.libraries;

import io.stagecoach.runtime.library.Catalog;
import io.stagecoach.runtime.library.Library;
import io.stagecoach.runtime.log.LogSink;
import io.stagecoach.security.Guard;
import io.stagecoach.security.Policy;
import io.stagecoach.security.PolicyException;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The libraries and the policy that new runs get. One thread calls {@link #look} twice a second. */
public final class Libraries {
    private final Path home;
    private final Loader loader;
    private final LogSink log;
    private final Consumer<Catalog> onChange;
    private final Settling policyFiles;
    private final Settling drivers;
    private final Map<Path, Shelf> shelves = new TreeMap<>();
    private final Set<String> spoiled = ConcurrentHashMap.newKeySet();
    private Policy policy;
    private @Nullable String policyProblem;
    private volatile Generation current;

    /** @param onChange hears of each catalog before any run gets it */
    public Libraries(
            Path home, Path copies, Policy policy, @Nullable Guard guard, LogSink log, Consumer<Catalog> onChange) {
        this.home = home;
        this.loader = new Loader(home, copies, guard, log);
        this.log = log;
        this.onChange = onChange;
        this.policy = policy;
        this.policyFiles = new Settling(1, home.resolve("etc/security.policy"), home.resolve("etc/policy.d"));
        this.drivers = new Settling(2, home.resolve("drivers"));
        this.current = new Generation(0, Catalog.join(policy, List.of()), List.of(), List.of(), null);
        look(true);
    }

    /** For what runs none of the libraries' code. */
    public Generation current() {
        return current;
    }

    /** The current generation, whose libraries stay open until it is released. */
    public synchronized Generation hold() {
        current.hold();
        return current;
    }

    /** Has a library loaded anew, so that what its static fields hold can be collected. */
    public void spoil(String id) {
        spoiled.add(id);
    }

    public void look() {
        look(false);
    }

    private void look(boolean atOnce) {
        List<Version> retired = new ArrayList<>();
        Policy before = policy;
        boolean changed = policyFiles.hasSettled(atOnce);
        if (changed) {
            rereadPolicy();
        }
        boolean newDrivers = drivers.hasSettled(atOnce);
        addShelves("libs", Library.Origin.BUNDLED);
        addShelves("user-libs", Library.Origin.USER);
        for (Shelf shelf : shelves.values()) {
            Version version = shelf.version;
            changed |= shelf.look(policy, atOnce, retired::add);
            if (version != null
                    && version.equals(shelf.version)
                    && (spoiled.remove(version.id()) || newDrivers || differs(before, version.place))) {
                shelf.reload(policy, retired::add);
                changed = true;
            }
        }
        shelves.values().removeIf(Shelf::isGone);
        if (changed || atOnce) {
            publish();
            retired.forEach(Version::release);
        }
    }

    private boolean differs(Policy before, Path place) {
        return !before.equals(policy)
                && !Arrays.equals(
                        before.grantsFor(place).encode(),
                        policy.grantsFor(place).encode());
    }

    private void rereadPolicy() {
        try {
            policy = policy.reread(home);
            policyProblem = null;
            if (current.number() > 0) {
                log.log(Level.INFO, "", "the policy has been read anew");
            }
        } catch (PolicyException e) {
            policyProblem = e.getMessage();
            log.log(Level.WARNING, "", "the last good policy stays in force: " + e.getMessage());
        }
    }

    private void addShelves(String folder, Library.Origin origin) {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(home.resolve(folder), "[!.]*")) {
            for (Path entry : entries) {
                if (Files.isDirectory(entry)
                        || Loader.isArchive(entry)
                        || entry.toString().endsWith(".jar")) {
                    shelves.computeIfAbsent(entry, added -> new Shelf(entry, origin, loader));
                }
            }
        } catch (IOException e) {
            // A folder that is missing holds no libraries.
        }
    }

    private void publish() {
        Map<Path, Version> versions = new TreeMap<>();
        List<Generation.LoadProblem> problems = new ArrayList<>();
        for (Shelf shelf : shelves.values().stream()
                .sorted(Comparator.comparing((Shelf each) -> each.arrived).reversed())
                .toList()) {
            String name = String.valueOf(shelf.entry.getFileName());
            if (shelf.problem != null) {
                problems.add(new Generation.LoadProblem(name, shelf.problem));
            }
            if (shelf.version != null && versions.putIfAbsent(shelf.version.place, shelf.version) != null) {
                problems.add(new Generation.LoadProblem(
                        name,
                        name + " is not used, since another copy of library \"" + shelf.version.id()
                                + "\" came later"));
            }
        }
        Catalog catalog = Catalog.join(
                policy,
                versions.values().stream().map(version -> version.catalog).toList());
        catalog.faults().forEach(fault -> problems.add(new Generation.LoadProblem(fault.library(), fault.message())));
        Generation next =
                new Generation(current.number() + 1, catalog, List.copyOf(versions.values()), problems, policyProblem);
        next.logChangesSince(current, log);
        onChange.accept(catalog);
        synchronized (this) {
            current = next;
        }
    }
}
