package io.stagecoach.cli;

import io.stagecoach.runtime.log.Secrets;
import io.stagecoach.runtime.pipeline.PipelineBuilder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/**
 * One end of a copy.
 *
 * @param role {@code FROM} or {@code TO}
 * @param given a JDBC URL or a path
 */
record CopyEnd(String role, String given) {
    boolean isDatabase() {
        return given.startsWith("jdbc:");
    }

    boolean isFolder() {
        return given.endsWith("/") || Files.isDirectory(Path.of(given));
    }

    /**
     * Adds the stage that reaches this end.
     *
     * @param kind {@code source} or {@code target}
     * @param shown whether the pipeline is for printing, and so must not hold a password
     */
    void addTo(PipelineBuilder pipeline, String kind, boolean shown) {
        pipeline.stage(role.toLowerCase(Locale.ROOT), (isDatabase() ? "jdbc-" : "file-") + kind);
        if (!isDatabase()) {
            pipeline.option("path", PipelineBuilder.literal(given));
            return;
        }
        String url = shown ? Secrets.maskCredentials(given) : given;
        pipeline.option("url", PipelineBuilder.literal(url));
        addLogin(pipeline, "user", false);
        addLogin(pipeline, "password", !url.equals(given));
    }

    private void addLogin(PipelineBuilder pipeline, String option, boolean needed) {
        String variable = "STAGECOACH_" + role + "_" + option.toUpperCase(Locale.ROOT);
        if (needed || System.getenv(variable) != null) {
            pipeline.option(option, "${env:" + variable + "}");
        }
    }
}
