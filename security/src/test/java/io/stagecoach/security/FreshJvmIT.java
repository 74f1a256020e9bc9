package io.stagecoach.security;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FreshJvmIT {
    private static final String EXIT = "permission java.lang.RuntimePermission \"exitVM\";";

    @TempDir
    Path folder;

    private record Ending(int status, String output) {}

    @ParameterizedTest
    @ValueSource(strings = {"exit", "halt"})
    void endingTheJvmIsDeniedWithoutAGrant(String call) throws Exception {
        assertThat(run(call, "")).isEqualTo(new Ending(0, EXIT.replace("exitVM", "exitVM.7")));
    }

    @Test
    void aLibraryWithTheGrantHalts() throws Exception {
        assertThat(run("halt", EXIT)).isEqualTo(new Ending(7, ""));
    }

    @Test
    void aLibraryWithTheGrantExitsAndTheHostsShutdownWorkIsUnrestricted() throws Exception {
        assertThat(run("exit", EXIT)).isEqualTo(new Ending(7, ""));

        assertThat(folder.resolve("made-by-hook")).exists();
        assertThat(folder.resolve("deleted-on-exit")).doesNotExist();
    }

    @Test
    void theJdkSetsItselfUpForALibraryWithoutGrants() throws Exception {
        assertThat(run("useTheJdk", "").output()).matches("[1-9][0-9]*");
    }

    @Test
    void attachingNeedsMoreThanAccessToFiles() throws Exception {
        String files = "permission java.io.FilePermission \"<<ALL FILES>>\", \"read,write,delete\";";
        String attach = "permission com.sun.tools.attach.AttachPermission \"attachVirtualMachine\";";

        assertThat(run("attach", files).output()).isEqualTo(attach);
        assertThat(run("attach", files + attach).output()).matches("[0-9]+");
    }

    private Ending run(String call, String policyLines) throws Exception {
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-javaagent:" + System.getProperty("agent.jar"),
                        "-Djdk.attach.allowAttachSelf",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UnlockDiagnosticVMOptions",
                        "-XX:+BytecodeVerificationLocal",
                        "-cp",
                        System.getProperty("java.class.path"),
                        ChildJvm.class.getName(),
                        call,
                        folder.toString(),
                        policyLines)
                .redirectErrorStream(true)
                .start();
        String output = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Ending(child.waitFor(), output);
    }
}
