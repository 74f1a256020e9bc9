package io.stagecoach.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Stagecoach with another source, or under other protection, than in the table copy.
 *
 * @param sourceType the stage that reads the rows
 */
record Variant(String id, String sourceType, boolean isolated, boolean guarded, ExtendedInstallation installation)
        implements Tool {
    private static final String BUNDLED = "jdbc-source";
    private static final String GENERATED = "row-generated";

    static List<Tool> all(ExtendedInstallation installation) {
        List<Tool> variants = new ArrayList<>();
        variants.add(new Variant("bundled", BUNDLED, false, true, installation));
        variants.add(new Variant("guard-off", BUNDLED, false, false, installation));
        for (String type : List.of("row-jdbc", GENERATED)) {
            variants.add(new Variant(type, type, false, true, installation));
            variants.add(new Variant(type + "-isolated", type, true, true, installation));
        }
        return variants;
    }

    boolean generated() {
        return sourceType.equals(GENERATED);
    }

    @Override
    public Role role() {
        return sourceType.equals(BUNDLED) && guarded ? Role.FLOOR : Role.SUBJECT;
    }

    @Override
    public Optional<String> missing() {
        return installation.missing(isolated);
    }

    @Override
    public boolean takesPartIn(Workload workload, boolean intoGreenplum) {
        return workload.goal() == Workload.Goal.SDK;
    }

    @Override
    public String templates() {
        return "rows";
    }

    @Override
    public Command prepare(Job job, Path directory) throws IOException {
        Path home = installation.homeIn(directory.resolveSibling("extended"));
        return Command.of(
                        home.resolve("bin/stagecoach").toString(),
                        "run",
                        Templates.write(this, "pipeline.yaml", job, directory))
                .with(Map.of(
                        "STAGECOACH_STATE", directory.resolve("state").toString(),
                        "STAGECOACH_CACHE", home.resolveSibling("cache").toString(),
                        "JAVA_OPTS", guarded ? "" : "-Dstagecoach.guard=off"));
    }
}
