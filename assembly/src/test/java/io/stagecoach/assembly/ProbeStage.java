package io.stagecoach.assembly;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A user's source with one row, whose value comes from statements that the test gives. */
final class ProbeStage {
    private ProbeStage() {}

    /** Installs it as the library and stage {@code name}. The statements see {@code config} and {@code argument}. */
    static void install(Installation installed, String name, String statements, Path... jars) throws IOException {
        installed.install(name, installed.compile("Probe", """
                import java.net.*;
                import java.net.http.*;
                import java.nio.file.*;
                import java.util.*;

                @Stage(name = "%s")
                public class Probe implements Source {
                    public record Tls(Path trustStore) {}
                    public record Config(
                            @Default("") String argument,
                            @Default("usual.txt") Path path,
                            Optional<URI> url,
                            Optional<String> proxy,
                            Optional<Tls> tls,
                            Optional<Secret> password) {}
                    private final Config config;
                    private final Context context;
                    public Probe(Config config, Context context) {
                        this.config = config;
                        this.context = context;
                    }
                    public Offset produce(Offset offset, int size, BatchMaker out) throws Exception {
                        out.add().set("value", String.valueOf(value(config.argument())));
                        out.noMoreData();
                        return offset;
                    }
                    private Object value(String argument) throws Exception {
                        %s
                    }
                }
                """.formatted(name, statements)));
        for (Path jar : jars) {
            Files.copy(jar, installed.home.resolve("user-libs/" + name + "/lib").resolve(jar.getFileName()));
        }
    }

    /** A jar that the build has fetched for these tests. */
    static Path jar(String name) {
        return Path.of("target", "test-libraries", name + ".jar");
    }

    /** A pipeline that prints the rows of some sources, each given as its type and options. */
    static String printing(String... sources) {
        StringBuilder yaml = new StringBuilder("stages:\n");
        List<String> ids = new ArrayList<>();
        for (String source : sources) {
            ids.add("in" + (ids.size() + 1));
            yaml.append("  - {id: in" + ids.size() + ", type: " + source + "}\n");
        }
        return yaml + "  - {type: file-target, path: '-', format: jsonl, input: " + ids + "}\n";
    }

    /** The block that a message asks the operator to add. */
    static String adviceIn(String message) {
        int start = message.indexOf('\n', message.indexOf("add this to"));
        return message.substring(start, message.indexOf("};", start) + 2) + "\n";
    }
}
