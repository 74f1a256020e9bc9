package io.stagecoach.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The distribution, through its launcher and with default settings. */
final class Stagecoach implements Tool {
    static final String LAUNCHER = "bin/stagecoach";

    private final Optional<Path> home;
    private final Input input;
    private final DataX datax;

    Stagecoach(Installations installations, Input input) {
        this.input = input;
        datax = new DataX(installations);
        home = installations.home("STAGECOACH_HOME", LAUNCHER);
    }

    @Override
    public String id() {
        return input == Input.CLEAN ? "none-refused" : "stagecoach";
    }

    @Override
    public String templates() {
        return "stagecoach";
    }

    @Override
    public Input input() {
        return input;
    }

    @Override
    public Role role() {
        return input == Input.CLEAN ? Role.FLOOR : Role.SUBJECT;
    }

    @Override
    public Optional<String> missing() {
        return home.isPresent() ? Optional.empty() : Optional.of("STAGECOACH_HOME has no " + LAUNCHER);
    }

    @Override
    public boolean takesPartIn(Workload workload, boolean intoGreenplum) {
        return input == Input.CLEAN
                ? workload.goal() == Workload.Goal.REFUSALS
                : workload.goal() != Workload.Goal.SDK && !(intoGreenplum && workload.goal() == Workload.Goal.STEP);
    }

    @Override
    public Command prepare(Job job, Path directory) throws IOException {
        Map<String, String> environment = new HashMap<>();
        environment.put("STAGECOACH_STATE", directory.resolve("state").toString());
        if (job.workload().goal() == Workload.Goal.MEMORY) {
            environment.put("JAVA_OPTS", "-Xmx256m");
        }
        String pipeline = job.workload().goal() == Workload.Goal.JOB
                ? datax.writeJob(job, directory)
                : Templates.write(this, job.hasStep() ? "step.yaml" : "pipeline.yaml", job, directory);
        String launcher = home.orElseThrow().resolve(LAUNCHER).toString();
        return (job.fromKafka()
                        ? Command.of(launcher, "run", pipeline, "--restart")
                        : Command.of(launcher, "run", pipeline))
                .with(environment);
    }
}
