package io.stagecoach.runtime.cluster;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a cluster is to run. It may store and show all of this, so it holds no secrets.
 *
 * @param vertices each after those that send to it
 * @param code the jars of the runtime
 * @param guard the jar of the guard, which a process that has its own must not load again
 * @param files what the tasks find in their folder, by their names there
 * @param host runs the tasks, if the cluster is embedded
 */
public record JobPlan(
        String name, List<Vertex> vertices, List<Path> code, Path guard, Map<String, Path> files, Optional<Host> host) {
    /**
     * Tasks that do the same work.
     *
     * @param firstAddress that of the first part; the others follow
     * @param receivers the places of the vertices to each of whose parts it may send
     */
    public record Vertex(String name, int firstAddress, int parts, List<Integer> receivers) {}

    /** The jar that a class was loaded from. */
    public static Path jarOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }
}
