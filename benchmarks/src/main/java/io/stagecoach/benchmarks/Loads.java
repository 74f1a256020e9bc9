package io.stagecoach.benchmarks;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Times tools beside one another on {@link Workload}s. */
record Loads(Bench bench) {
    /** @param toolIds empty for all */
    Bench.Result run(List<String> names, List<String> toolIds, int rows)
            throws IOException, SQLException, InterruptedException {
        List<Workload> workloads = workloads(names);
        boolean greenplum = bench.databases().targetIsGreenplum();
        List<Tool> tools = Choices.of("tool", toolIds, allTools(), Tool::id).stream()
                .filter(tool -> workloads.stream().anyMatch(workload -> tool.takesPartIn(workload, greenplum)))
                .toList();
        Benchmark benchmark = warmedUp(tools);
        Report report = new Report();
        for (Workload workload : workloads) {
            report.add(workload.title(rows), benchmark.run(workload, rows, tools, bench.repeats()));
        }
        boolean followed = workloads.contains(Workload.KAFKA) && (toolIds.isEmpty() || toolIds.contains("stagecoach"));
        return new Bench.Result(
                report.markdown() + (followed ? benchmark.latency(stagecoach()) : ""), report.hasFailure());
    }

    Bench.Result onFlink(List<String> names, int rows) throws IOException, SQLException, InterruptedException {
        List<Workload> workloads = workloads(names);
        Benchmark benchmark = warmedUp(List.of(stagecoach()));
        return new Bench.Result(
                FlinkRates.run(benchmark, bench.installations(), bench.directory(), workloads, rows, bench.repeats()),
                false);
    }

    private Benchmark warmedUp(List<Tool> tools) throws IOException, SQLException, InterruptedException {
        Benchmark benchmark = new Benchmark(bench.databases(), bench.meter(), bench.directory(), System.err);
        benchmark.warmUp(tools, bench.pause());
        return benchmark;
    }

    private List<Workload> workloads(List<String> given) {
        List<String> names = new ArrayList<>(given);
        if (names.removeIf("refused"::equals)) {
            Stream.of(Workload.values())
                    .filter(workload -> workload.goal() == Workload.Goal.REFUSALS
                            && !(bench.databases().targetIsGreenplum() && workload.intoMysql()))
                    .forEach(workload -> names.add(workload.id()));
        }
        if (names.removeIf("steps"::equals)) {
            Stream.of(Step.values()).forEach(step -> names.add(step.id()));
        }
        return Choices.of("workload", names, List.of(Workload.values()), Workload::id);
    }

    private Stagecoach stagecoach() {
        return new Stagecoach(bench.installations(), Tool.Input.ALL);
    }

    private List<Tool> allTools() {
        Installations installations = bench.installations();
        List<Tool> all = new ArrayList<>(List.of(
                new Psql(installations, Tool.Input.ALL),
                new Psql(installations, Tool.Input.BINARY_FILE),
                new Stagecoach(installations, Tool.Input.CLEAN),
                stagecoach(),
                new JdbcBatch(),
                new PlainConsumer(),
                new Hop(installations),
                new DataX(installations),
                new SeaTunnel(installations, 1),
                new SeaTunnel(installations, 2),
                new Pgloader(installations)));
        all.addAll(Variant.all(new ExtendedInstallation(installations)));
        return all;
    }
}
