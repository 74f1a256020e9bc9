package io.stagecoach.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** DataX, started with the JVM settings of its Python launcher but without the cost of Python. */
final class DataX implements Tool {
    private final Optional<Path> home;

    DataX(Installations installations) {
        home = installations.home("DATAX_HOME", "conf/core.json");
    }

    @Override
    public String id() {
        return "datax";
    }

    @Override
    public Role role() {
        return Role.PEER;
    }

    @Override
    public Optional<String> missing() {
        return home.isPresent() ? Optional.empty() : Optional.of("DATAX_HOME names no installation");
    }

    @Override
    public boolean takesPartIn(Workload workload, boolean intoGreenplum) {
        return Tool.super.takesPartIn(workload, intoGreenplum)
                || (workload.goal() == Workload.Goal.JOB && !intoGreenplum);
    }

    @Override
    public Command prepare(Job job, Path directory) throws IOException {
        Path installation = home.orElseThrow();
        return Command.of(
                Installations.java(),
                "-Xms1g",
                "-Xmx1g",
                "-Dfile.encoding=UTF-8",
                "-Ddatax.home=" + installation,
                "-Dlogback.configurationFile=" + installation.resolve("conf/logback.xml"),
                "-Dlog.file.name=benchmark",
                "-Dlogback.statusListenerClass=ch.qos.logback.core.status.NopStatusListener",
                "-classpath",
                installation.resolve("lib/*").toString(),
                "com.alibaba.datax.core.Engine",
                "-mode",
                "standalone",
                "-jobid",
                "-1",
                "-job",
                writeJob(job, directory));
    }

    String writeJob(Job job, Path directory) throws IOException {
        return Templates.write(this, "job.json", job, directory);
    }
}
