package io.stagecoach.assembly;

import static io.stagecoach.assembly.ProbeStage.jar;
import static io.stagecoach.assembly.ProbeStage.printing;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.runtime.Stagecoach;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.pipeline.Pipeline;
import io.stagecoach.testservers.Database;
import io.stagecoach.testservers.Servers;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ref.WeakReference;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The drivers, loggers and other common jars that libraries bring, under the guard. */
class DependenciesIT extends InstalledTestBase {
    private static final String DRIVER_VERSION = """
            if (!argument.isEmpty()) {
                Class.forName(argument);
            }
            try (var connection = java.sql.DriverManager.getConnection("jdbc:h2:mem:")) {
                return connection.getMetaData().getDriverVersion();
            }""";

    @ParameterizedTest
    @MethodSource(JDKS)
    void eachLibraryGetsItsOwnVersionOfADriverFromTheDriverManager(String jdk) throws Exception {
        installed.environment.put("JAVA_HOME", jdk);
        ProbeStage.install(installed, "old", DRIVER_VERSION, jar("h2-2.3.232"));
        ProbeStage.install(installed, "new", DRIVER_VERSION, jar("h2-2.5.252"));

        for (String loading : List.of(", argument: org.h2.Driver", "")) {
            assertThat(installed
                            .run(printing("old" + loading, "new" + loading))
                            .expect(0)
                            .out())
                    .contains("2.3.232", "2.5.252");
        }
    }

    @Test
    void theLoadersOfLibrariesWithDriversAreCollected() throws Exception {
        // This JVM has no guard, so they run as bundled libraries.
        for (String version : List.of("2.3.232", "2.5.252")) {
            String id = "h" + version.charAt(2);
            ProbeStage.install(installed, id, DRIVER_VERSION, jar("h2-" + version));
            Files.move(
                    installed.home.resolve("user-libs").resolve(id),
                    installed.home.resolve("libs").resolve(id));
        }
        List<WeakReference<ClassLoader>> loaders = new ArrayList<>();

        for (int round = 0; round < 3; round++) {
            runAndClose(printing("h3, argument: org.h2.Driver", "h5, argument: org.h2.Driver"), loaders);
        }
        for (int attempt = 0; attempt < 20 && !loaders.isEmpty(); attempt++) {
            System.gc();
            loaders.removeIf(loader -> loader.refersTo(null));
        }

        assertThat(loaders).isEmpty();
    }

    private void runAndClose(String yaml, List<WeakReference<ClassLoader>> loaders) {
        try (Stagecoach stagecoach = Stagecoach.builder()
                .home(installed.home)
                .state(installed.work.resolve("state"))
                .standardStreams(InputStream.nullInputStream(), OutputStream.nullOutputStream())
                .build()) {
            Report report = stagecoach.run(Pipeline.parse(yaml, installed.work, Map.of()));
            assertThat(report.status()).as(report.message()).isEqualTo(Report.Status.SUCCEEDED);
            stagecoach.catalog().libraries().forEach(library -> loaders.add(new WeakReference<>(library.loader())));
        }
    }

    @ParameterizedTest
    @MethodSource(JDKS)
    void librariesThatProbeWorkWithoutWhatTheyAreDenied(String jdk) throws Exception {
        installed.environment.put("JAVA_HOME", jdk);
        List<Path> jars = new ArrayList<>(List.of(jar("netty-common-4.1.118.Final")));
        try (DirectoryStream<Path> jackson = Files.newDirectoryStream(installed.home.resolve("lib"), "jackson-*")) {
            jackson.forEach(jars::add);
        }
        ProbeStage.install(installed, "probe", """
                Object unsafe = Class.forName("io.netty.util.internal.PlatformDependent").getMethod("hasUnsafe").invoke(null);
                Object mapper = Class.forName("com.fasterxml.jackson.databind.ObjectMapper").getConstructor().newInstance();
                record Point(int x) {}
                return mapper.getClass().getMethod("writeValueAsString", Object.class).invoke(mapper, new Point(1))
                        + " " + unsafe;""", jars.toArray(new Path[0]));

        assertThat(installed.run(printing("probe")).expect(0).out()).contains(":1} false");
    }

    @Test
    void everyWayOfLoggingReachesTheLogTaggedAndMasked() throws Exception {
        String statements = """
                String secret = config.password().get().reveal();
                Object slf4j = Class.forName("org.slf4j.LoggerFactory").getMethod("getLogger", String.class).invoke(null, "a");
                Class<?> logger = Class.forName("org.slf4j.Logger");
                logger.getMethod("warn", String.class, Object.class).invoke(slf4j, "slf4j {}", secret);
                logger.getMethod("debug", String.class).invoke(slf4j, "detail");
                java.util.logging.Logger.getLogger("b").log(java.util.logging.Level.SEVERE, "jul", new Exception(secret));
                System.getLogger("c").log(System.Logger.Level.INFO, "system {0}", secret);
                System.out.println("printed " + secret);
                return "";""";
        ProbeStage.install(installed, "first", statements, jar("slf4j-api-1.7.36"));
        ProbeStage.install(installed, "second", statements, jar("slf4j-api-2.0.17"));
        installed.write("key", "hunter2\nhunter3\n");

        String log = installed
                .run(printing("first, password: hunter1", "second, password: '${file:key}'"))
                .expect(0)
                .err();

        for (String stage : List.of("in1", "in2")) {
            assertThat(log)
                    .contains(
                            "warning: " + stage + ": slf4j ****",
                            "error: " + stage + ": jul: java.lang.Exception: ****",
                            stage + ": system ****",
                            stage + ": printed ****");
        }
        assertThat(log).doesNotContain("hunter", "SLF4J", "detail");
        assertThat(installed.command("run", "p.yaml", "-v").err())
                .contains("debug: in2: detail")
                .doesNotContain("hunter");
    }

    @Test
    void aPasswordInsideAJdbcUrlReachesNoLogLine() throws Exception {
        ProbeStage.install(installed, "probe", "System.out.println(config); return 1;");
        try (Database postgres = Servers.postgres().newDatabase()) {
            // The server has its own password, so this one goes in a setting that a login without TLS never uses.
            String url =
                    postgres.url() + "?user=" + postgres.user() + "&sslpassword=MARKER&password=" + postgres.password();
            String wrong = postgres.url() + "?user=nobody&password=MARKER";
            for (String given : List.of(url, wrong)) {
                installed.write(
                        "p.yaml",
                        printing(
                                "jdbc-source, query: select 'a' as value, url: '" + given + "'",
                                "probe, argument: '" + given + "'"));

                Installation.Result run = installed.command("run", "p.yaml", "-v", "--report", "report.json");

                assertThat(run.status()).as(run.err()).isEqualTo(given.equals(url) ? 0 : 2);
                assertThat(run.err()).contains(postgres.url());
                assertThat(run.err() + run.out() + installed.read("report.json"))
                        .doesNotContain("MARKER");
            }
        }
    }
}
