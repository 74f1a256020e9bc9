package io.stagecoach.runtime.engine;

import io.stagecoach.api.Batch;
import io.stagecoach.runtime.cluster.Host;
import io.stagecoach.runtime.cluster.JobPlan;
import io.stagecoach.runtime.library.Discovery;
import io.stagecoach.runtime.library.Library;
import io.stagecoach.security.Guard;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Gathers the jars that travel with a job, and says where a task finds them. */
final class Baggage {
    static final String LIBRARIES = "libs";
    static final String DRIVERS = "drivers";

    private Baggage() {}

    static JobPlan plan(Attempt attempt, Placement placement, Optional<Host> host) throws IOException {
        Map<String, Path> files = new TreeMap<>();
        for (Library library : host.isPresent() ? List.<Library>of() : librariesOf(attempt.session)) {
            for (Path jar : Discovery.jarsOf(library.folder().orElseThrow())) {
                files.put(LIBRARIES + "/" + library.id() + "/lib/" + jar.getFileName(), jar);
            }
            Path drivers = library.driverFolder();
            if (drivers != null && Files.isDirectory(drivers)) {
                try (Stream<Path> found = Files.walk(drivers, 2, FileVisitOption.FOLLOW_LINKS)) {
                    found.filter(file ->
                                    file.toString().toLowerCase(Locale.ROOT).endsWith(".jar"))
                            .filter(Files::isRegularFile)
                            .forEach(jar -> files.put(DRIVERS + "/" + drivers.relativize(jar), jar));
                }
            }
        }
        return new JobPlan(
                attempt.session.secrets().mask(attempt.session.settings().name()),
                placement.vertices(attempt.flow),
                Stream.of(Batch.class, Run.class, com.fasterxml.jackson.core.JsonFactory.class)
                        .map(JobPlan::jarOf)
                        .toList(),
                JobPlan.jarOf(Guard.class),
                files,
                host);
    }

    static List<Library> librariesOf(Session session) {
        return session.stages().stream()
                .map(stage -> stage.node.type().library())
                .distinct()
                .toList();
    }
}
