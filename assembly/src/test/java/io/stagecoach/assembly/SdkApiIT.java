package io.stagecoach.assembly;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds what stage authors compile against to its record. */
class SdkApiIT {
    @ParameterizedTest
    @ValueSource(strings = {"sdk-api", "sdk-testkit"})
    void theApiIsAsRecorded(String module) throws IOException {
        Path jar = Path.of("..", module, "target", module + "-" + System.getProperty("stagecoach.version") + ".jar");
        Recorded.expect(
                Path.of("..", module, "api.txt"),
                signatures(jar),
                "The API changed. A line that is gone, or a new abstract method, breaks the stages that exist.");
    }

    private static String signatures(Path jar) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("-protected", "-constants", "-cp", jar.toString()));
        try (JarFile file = new JarFile(jar.toFile())) {
            file.stream()
                    .map(JarEntry::getName)
                    .filter(name -> name.endsWith(".class") && !name.contains("-"))
                    .map(name -> name.replace(".class", ""))
                    .sorted()
                    .forEach(arguments::add);
        }
        StringWriter listing = new StringWriter();
        PrintWriter out = new PrintWriter(listing);
        assertThat(ToolProvider.findFirst("javap").orElseThrow().run(out, out, arguments.toArray(String[]::new)))
                .isZero();
        return Stream.of(listing.toString().split("Compiled from .*\n"))
                .filter(type -> type.startsWith("public "))
                .map(SdkApiIT::withSortedMembers)
                .collect(Collectors.joining())
                .replaceAll("(java\\.lang|io\\.stagecoach\\.api)\\.(?=[A-Z])", "");
    }

    private static String withSortedMembers(String type) {
        return type.lines()
                .filter(line -> line.startsWith(" "))
                .sorted()
                .collect(Collectors.joining("\n", type.substring(0, type.indexOf('\n') + 1), "\n}\n"));
    }
}
