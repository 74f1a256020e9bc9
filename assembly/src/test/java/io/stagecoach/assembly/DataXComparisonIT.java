package io.stagecoach.assembly;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Varied jobs end on Stagecoach as they do on DataX, whose outcomes are recorded so that this holds without it too. */
@Timeout(300)
class DataXComparisonIT {
    private static final String CASES = "io.stagecoach.assembly.JobCase#all";
    private static final String VARIABLE = "-Dlast=2";
    private static final List<String> ALWAYS_CONVERTED = List.of("mysql-to-postgres-by-position", "packed-text-to-csv");

    private static Installation installed;

    @TempDir
    Path folder;

    @BeforeAll
    static void unpack(@TempDir Path shared) throws Exception {
        installed = new Installation(shared);
    }

    @ParameterizedTest
    @MethodSource(CASES)
    void stagecoachGivesTheRecordedOutcome(JobCase job) throws Exception {
        String outcome = job.outcome(
                folder, (file, passwords) -> installed.command("run", "--as-datax", "-p", VARIABLE, file.toString()));
        assertThat(outcome).as(Files.readString(folder.resolve("log"))).isEqualTo(Files.readString(recorded(job)));
    }

    @ParameterizedTest
    @MethodSource(CASES)
    void realDataXGivesTheRecordedOutcome(JobCase job) throws Exception {
        String home = requireDataX();
        String outcome = job.outcome(
                folder,
                (file, passwords) -> installed
                        .launch(List.of(
                                Path.of(System.getProperty("java.home"), "bin", "java")
                                        .toString(),
                                "-XX:TieredStopAtLevel=1",
                                "-XX:+UseSerialGC",
                                "-Dfile.encoding=UTF-8",
                                VARIABLE,
                                "-Ddatax.home=" + home,
                                "-Dlogback.configurationFile=" + home + "/conf/logback.xml",
                                "-Dlog.file.name=comparison",
                                "-cp",
                                home + "/lib/*",
                                "com.alibaba.datax.core.Engine",
                                "-mode",
                                "standalone",
                                "-jobid",
                                "-1",
                                "-job",
                                file.toString()))
                        .finish());
        Recorded.expect(recorded(job), outcome, "DataX ended the job otherwise.");
    }

    @ParameterizedTest
    @MethodSource(CASES)
    void theConvertedPipelineGivesTheRecordedRows(JobCase job) throws Exception {
        assumeTrue(
                Boolean.getBoolean("convertAll") || ALWAYS_CONVERTED.contains(job.name()),
                "Converting this job is skipped without -DconvertAll=true");
        String outcome = job.outcome(folder, (file, passwords) -> {
            String yaml = installed
                    .command("convert", "-p", VARIABLE, file.toString())
                    .expect(0)
                    .out();
            assertThat(yaml).doesNotContainPattern("password: (?!\"?\\$\\{env:)");
            installed.environment.putAll(passwords);
            return installed.command(
                    "run",
                    Files.writeString(folder.resolve(job.name() + ".yaml"), yaml)
                            .toString());
        });
        assertThat(outcome)
                .as(Files.readString(folder.resolve("log")))
                .isEqualTo(Files.readString(recorded(job)).replaceAll("(?m)^\\S+总数.*\n", ""));
    }

    private static String requireDataX() {
        String home = System.getenv().getOrDefault("DATAX_HOME", "");
        assumeTrue(
                !home.isEmpty() && Files.exists(Path.of(home, "conf/core.json")),
                "The full comparison with DataX is skipped: DATAX_HOME names no installation");
        return home;
    }

    private static Path recorded(JobCase job) {
        return Path.of("src/test/resources/datax/outcomes", job.name() + ".txt");
    }
}
