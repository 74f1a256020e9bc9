package io.stagecoach.assembly;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** An operator installs, upgrades and removes a library. */
class LibsCommandIT extends InstalledTestBase {
    private String archiveAskingFor(String... variables) throws Exception {
        Path classes = installed.compile("Probe", """
                /** Reads a variable. */
                @Stage(name = "probe")
                public class Probe implements Source {
                    public record Config(String variable) {}
                    static { System.out.println("initialised"); }
                    private final Config config;
                    public Probe(Config config) { this.config = config; }
                    public Offset produce(Offset offset, int size, BatchMaker out) {
                        out.add().set("value", System.getenv(config.variable()));
                        out.noMoreData();
                        return offset;
                    }
                }
                """);
        StringBuilder request = new StringBuilder();
        for (String variable : variables) {
            request.append("grant { permission java.lang.RuntimePermission \"getenv." + variable + "\"; };\n");
            installed.environment.put(variable, "set");
        }
        Files.writeString(classes.resolve("META-INF/stagecoach/permissions.policy"), request);
        return installed.pack("probe", classes);
    }

    private Installation.Result read(String variable) throws Exception {
        return installed.run("stages: [{type: probe, variable: " + variable + "}, {type: file-target, path: out.csv}]");
    }

    @Test
    void permissionsTakeEffectOnlyOnceAcceptedAndEndWithTheLibrary() throws Exception {
        String first = archiveAskingFor("ONE");
        Installation.Result shown = installed.command("libs", "install", first).expect(0);
        assertThat(shown.out())
                .containsPattern("probe +source +Reads a variable")
                .contains("\"getenv.ONE\";", "Installed probe, without these permissions", "--accept-permissions");
        assertThat(shown.out() + shown.err()).doesNotContain("initialised");
        assertThat(read("ONE").expect(1).err()).contains("may not");

        installed.command("libs", "install", first, "--accept-permissions").expect(0);
        assertThat(installed
                        .command("libs", "install", archiveAskingFor("ONE", "TWO"))
                        .expect(0)
                        .out())
                .contains("\"getenv.TWO\";  // new", "Upgraded probe, without the new permissions");
        read("ONE").expect(0);
        assertThat(read("TWO").expect(1).err()).contains("may not");

        installed.command("libs", "remove", "probe").expect(0);
        assertThat(installed.home.resolve("etc/policy.d/probe.policy")).doesNotExist();
        assertThat(installed.command("libs", "remove", "probe").expect(2).err()).contains("no library \"probe\"");
    }

    @Test
    void anArchiveThatIsCutShortOrMissingIsRefused() throws Exception {
        byte[] whole = Files.readAllBytes(Installation.example("counter/target/counter.tar.gz"));
        Files.write(installed.work.resolve("half.tar.gz"), Arrays.copyOf(whole, whole.length / 2));

        assertThat(installed.command("libs", "install", "half.tar.gz").expect(2).err())
                .contains("half.tar.gz is refused: it is cut short", "Nothing was changed");
        assertThat(installed.command("libs", "install", "none.tar.gz").expect(2).err())
                .contains("Can't read none.tar.gz: there is no such file");
    }

    @Test
    void twoCommandsDoNotChangeAnInstallationAtOnce() throws Exception {
        installed.installCounter();
        try (FileChannel other =
                FileChannel.open(installed.home.resolve("user-libs/.lock"), StandardOpenOption.WRITE)) {
            other.lock();

            assertThat(installed.command("libs", "remove", "counter").expect(1).err())
                    .contains("Can't change the installation", "another `stagecoach libs` command");
        }
    }

    @Test
    void aRunLoadsNoneOfTheArchiveLibrary() throws Exception {
        installed.installCounter();
        installed.environment.put("JAVA_OPTS", "-Xlog:class+load:file=loaded.txt");

        installed
                .run("stages: [{type: counter, limit: 1}, {type: file-target, path: out.csv}]")
                .expect(0);

        assertThat(installed.read("loaded.txt")).contains("RunCommand").doesNotContain("commons.compress");
    }
}
