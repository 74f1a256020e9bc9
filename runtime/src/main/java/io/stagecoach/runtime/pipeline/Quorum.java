package io.stagecoach.runtime.pipeline;

import java.util.List;
import java.util.stream.Stream;

/**
 * The option {@code zookeeper}, whose hosts may be reached on every port: ZooKeeper only names the servers that do the
 * work, and in a small cluster those run beside it.
 */
final class Quorum {
    static final String OPTION = "zookeeper";

    private Quorum() {}

    /** For each host of {@code a:2181,b/node}, a URL without a port, which {@link Addresses} reads as all of them. */
    static List<String> everyPortOf(String quorum) {
        return Stream.of(quorum.split("/", -1)[0].split(",", -1))
                .map(member -> OPTION + "://" + member.strip().replaceFirst(":\\d*$", ""))
                .toList();
    }
}
