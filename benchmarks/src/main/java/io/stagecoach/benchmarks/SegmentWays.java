package io.stagecoach.benchmarks;

import io.stagecoach.testservers.Database;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The commands that move one table's rows into Greenplum or out of it, each by its name in the report. */
record SegmentWays(Path launcher, Optional<String> gpfdist, Database greenplum, Path directory) {
    /** @param text the rows in COPY's text format */
    Map<String, Command> loads(Job table, Path csv, Path text) throws IOException {
        Map<String, Command> loads = new LinkedHashMap<>();
        if (gpfdist.isPresent()) {
            loads.put("Greenplum's gpfdist, from a file", fromFile(gpfdist.get(), text));
        }
        String source =
                stage("jdbc-source", table.source().database(), table.source().name());
        String target = stage("greenplum-target", greenplum, table.target().name());
        String pulled = target + ", load: gpfdist, listen: 127.0.0.1";
        loads.put("`load: copy`, from PostgreSQL", pipeline(source, target));
        loads.put("`load: gpfdist`, from PostgreSQL", pipeline(source, pulled));
        loads.put("`load: gpfdist`, from CSV", pipeline("type: file-source, path: " + quote(csv.toString()), pulled));
        return loads;
    }

    /** The guard is off, since the distribution's policy grants no segment. */
    Map<String, Command> reads(String table, Table into) throws IOException {
        Map<String, Command> reads = new LinkedHashMap<>();
        for (String origin : new String[] {"coordinator", "segments"}) {
            Command command = pipeline(
                    stage("greenplum-source", greenplum, table) + ", splits: 2, read: " + origin,
                    stage("jdbc-target", into.database(), into.name()));
            reads.put(
                    "`read: " + origin + "`, into PostgreSQL",
                    command.with(Map.of("JAVA_OPTS", "-Dstagecoach.guard=off")));
        }
        return reads;
    }

    private Command fromFile(String program, Path text) throws IOException {
        Path script = directory.resolve("load.sh");
        try (InputStream resource = SegmentWays.class.getResourceAsStream("gpfdist/load.sh")) {
            Files.copy(resource, script, StandardCopyOption.REPLACE_EXISTING);
        }
        return Command.of("sh", script.toString())
                .with(Map.of(
                        "GPFDIST", program,
                        "FILE", text.toString(),
                        "PGHOST", greenplum.host(),
                        "PGPORT", Integer.toString(greenplum.port()),
                        "PGDATABASE", greenplum.name(),
                        "PGUSER", greenplum.user(),
                        "PGPASSWORD", greenplum.password()));
    }

    private Command pipeline(String source, String target) throws IOException {
        Path file = Files.createTempFile(directory, "pipeline", ".yaml");
        Files.writeString(file, "stages: [{" + source + "}, {" + target + "}]");
        return Command.of(launcher.toString(), "run", file.toString(), "--state", file + ".state");
    }

    private static String stage(String type, Database database, String table) {
        return "type: %s, url: %s, user: %s, password: %s, table: %s"
                .formatted(type, quote(database.url()), quote(database.user()), quote(database.password()), table);
    }

    private static String quote(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
