package io.stagecoach.assembly;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** An author goes from nothing to a running stage, with the distribution and Maven alone. */
class NewProjectIT extends InstalledTestBase {
    private static final String VERSION = System.getProperty("stagecoach.version");

    /** Runs Maven with an empty local repository. The build's own repository stands in for Maven Central. */
    private String maven(String... arguments) throws Exception {
        installed.write("settings.xml", """
                <settings>
                  <localRepository>%s</localRepository>
                  <mirrors><mirror><id>machine</id><mirrorOf>external:*</mirrorOf><url>%s</url></mirror></mirrors>
                </settings>
                """.formatted(
                        installed.work.resolve("m2"),
                        Path.of(System.getProperty("maven.repository")).toUri()));
        installed.environment.put("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
        List<String> command = new ArrayList<>(
                List.of(System.getProperty("maven.home") + "/bin/mvn", "-B", "-ntp", "-s", "settings.xml"));
        command.addAll(List.of(arguments));
        Installation.Result result = installed.launch(command).finish();
        assertThat(result.status()).as(result.out()).isZero();
        return result.out();
    }

    @ParameterizedTest
    @MethodSource(JDKS)
    void aNewProjectPassesItsTestsInstallsAndRuns(String jdk) throws Exception {
        installed.environment.put("JAVA_HOME", jdk);
        installed.command("new", "my-feed").expect(0);
        String pom = installed.read("my-feed/pom.xml");
        assertThat(pom.lines()).hasSizeLessThan(25);
        installed.write("my-feed/pom.xml", pom.replace("</dependencies>", """
                <dependency><groupId>info.picocli</groupId><artifactId>picocli</artifactId><version>4.7.7</version></dependency>
                </dependencies>"""));

        assertThat(maven("-f", "my-feed", "package")).containsPattern("Tests run: \\d\\d+, Failures: 0, Errors: 0");
        installed.command("libs", "install", "my-feed/target/my-feed.tar.gz").expect(0);
        installed.command("run", "my-feed/pipeline.yaml").expect(0);

        assertThat(installed.home.resolve("user-libs/my-feed/lib").toFile().list())
                .containsExactlyInAnyOrder("my-feed-1.0.0.jar", "picocli-4.7.7.jar");
        assertThat(installed.read("my-feed/squares.txt").lines()).hasSize(10).endsWith("81");
        assertThat(filesIn("m2/io/stagecoach").values().stream().filter(text -> text.contains(".pom>")))
                .isNotEmpty()
                .allSatisfy(
                        origins -> assertThat(origins).contains(">stagecoach=").doesNotContain(">machine="));
    }

    @Test
    void theArchetypeWritesTheSameProject() throws Exception {
        installed.command("new", "my-feed", "--group", "org.acme").expect(0);
        Files.move(installed.work.resolve("my-feed"), installed.work.resolve("expected"));
        Path sdk = installed.home.resolve("sdk");

        maven(
                "org.apache.maven.plugins:maven-archetype-plugin:3.4.1:generate",
                "-Dmaven.repo.local.tail=" + sdk,
                "-DarchetypeCatalog=internal",
                "-DarchetypeGroupId=io.stagecoach",
                "-DarchetypeArtifactId=sdk-archetype",
                "-DarchetypeVersion=" + VERSION,
                "-Dsdk=" + sdk.toFile().toURI(),
                "-DgroupId=org.acme",
                "-DartifactId=my-feed",
                "-Dversion=1.0.0",
                "-Dpackage=org.acme.myfeed");

        assertThat(filesIn("my-feed")).isEqualTo(filesIn("expected"));
    }

    @Test
    void theSdkComesWithItsSourcesAndJavadoc() {
        for (String artifact : List.of("sdk-api", "sdk-testkit")) {
            for (String kind : List.of("sources", "javadoc")) {
                assertThat(installed.home.resolve(
                                "sdk/io/stagecoach/%1$s/%2$s/%1$s-%2$s-%3$s.jar".formatted(artifact, VERSION, kind)))
                        .isNotEmptyFile();
            }
        }
    }

    @Test
    void aBadOrTakenNameWritesNothing() throws Exception {
        Files.createDirectory(installed.work.resolve("mine"));
        installed.write("mine/pom.xml", "precious");

        assertThat(installed.command("new", "mine").expect(2).err()).contains("already exists");
        assertThat(installed.command("new", "greenplum").expect(2).err()).contains("taken", "my-greenplum");
        assertThat(installed
                        .command("new", "feed", "--group", "org.new")
                        .expect(2)
                        .err())
                .contains("can't be the group");
        for (String name : List.of("Feed", "../feed", "1feed")) {
            assertThat(installed.command("new", name).expect(2).err()).contains("can't name a project");
        }

        assertThat(filesIn("mine")).isEqualTo(Map.of(Path.of("pom.xml"), "precious"));
        assertThat(installed.work.toFile().list()).doesNotContain("greenplum", "feed", "Feed", "1feed");
    }

    private Map<Path, String> filesIn(String name) throws IOException {
        Path folder = installed.work.resolve(name);
        Map<Path, String> files = new TreeMap<>();
        try (Stream<Path> tree = Files.walk(folder)) {
            for (Path file : tree.filter(Files::isRegularFile).toList()) {
                files.put(
                        folder.relativize(file), Files.readString(file, java.nio.charset.StandardCharsets.ISO_8859_1));
            }
        }
        return files;
    }
}
