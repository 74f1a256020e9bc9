package io.stagecoach.server.libraries;

import io.stagecoach.runtime.library.Catalog;
import io.stagecoach.runtime.library.Discovery;
import io.stagecoach.runtime.library.Library;
import io.stagecoach.runtime.log.LogSink;
import io.stagecoach.security.Grants;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The libraries and the policy as they were at one time. */
public final class Generation {
    private final int number;
    private final Catalog catalog;
    private final List<Version> versions;
    private final List<LoadProblem> problems;
    private final @Nullable String policyProblem;

    /** Why a folder or archive is not in use. */
    public record LoadProblem(String library, String message) {}

    /** How a library is shown. */
    public record LibraryView(
            String id,
            Library.Origin origin,
            Instant loaded,
            List<String> jars,
            List<String> stages,
            List<String> permissions) {}

    /** How the whole is shown. */
    public record View(
            int generation,
            List<LibraryView> libraries,
            List<LoadProblem> problems,
            @Nullable String policyProblem,
            List<Denials.Denial> denials) {}

    Generation(
            int number,
            Catalog catalog,
            List<Version> versions,
            List<LoadProblem> problems,
            @Nullable String policyProblem) {
        this.number = number;
        this.catalog = catalog;
        this.versions = versions;
        this.problems = problems;
        this.policyProblem = policyProblem;
    }

    public int number() {
        return number;
    }

    public Catalog catalog() {
        return catalog;
    }

    void hold() {
        versions.forEach(Version::hold);
    }

    /** Ends one {@link Libraries#hold}. */
    public void release() {
        versions.forEach(Version::release);
    }

    public View view(Denials denials) {
        return new View(
                number, versions.stream().map(this::viewOf).toList(), problems, policyProblem, denials.recent());
    }

    private LibraryView viewOf(Version version) {
        List<String> jars;
        try {
            jars = Discovery.jarsOf(version.files).stream()
                    .map(jar -> String.valueOf(jar.getFileName()))
                    .toList();
        } catch (IOException replacedMeanwhile) {
            jars = List.of();
        }
        List<String> permissions =
                new ArrayList<>(catalog.policy().grantsFor(version.place).policyLines());
        permissions.removeAll(Grants.none().withReadable(version.place).policyLines());
        return new LibraryView(
                version.id(),
                version.origin,
                version.loaded,
                jars,
                List.copyOf(version.catalog.stages().keySet()),
                permissions);
    }

    void logChangesSince(Generation before, LogSink log) {
        for (Version version : versions) {
            if (before.number > 0 && !before.versions.contains(version)) {
                log.log(Level.INFO, "", "library \"" + version.id() + "\" has been loaded");
            }
        }
        for (Version version : before.versions) {
            if (versions.stream().noneMatch(kept -> kept.place.equals(version.place))) {
                log.log(Level.INFO, "", "library \"" + version.id() + "\" has been removed");
            }
        }
        for (LoadProblem problem : problems) {
            if (!before.problems.contains(problem)) {
                log.log(Level.WARNING, problem.library(), problem.message());
            }
        }
    }
}
