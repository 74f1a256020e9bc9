package io.stagecoach.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command line of {@code benchmarks/run server}. */
@CommandLine.Command(
        name = "benchmarks/run server",
        description = "Loads `stagecoach serve` in a heap of 1 GB, and prints Markdown.",
        mixinStandardHelpOptions = true,
        showDefaultValues = true)
public final class ServerMain implements Callable<Integer> {
    @Parameters(paramLabel = "PART", description = "Any of crowd, churn and watch.")
    private List<ServerLoad.Part> parts = List.of(ServerLoad.Part.values());

    @Option(names = "--rows", defaultValue = "20000000", description = "Rows in the run that is watched.")
    private long rows;

    @Option(
            names = "--repeats",
            defaultValue = "4",
            description = "Watched and unwatched runs, of which the fastest counts.")
    private int repeats;

    private ServerMain() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new ServerMain())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Installations installations = new Installations(System.getenv());
        Path home = installations
                .home("STAGECOACH_HOME", "lib/server")
                .orElseThrow(() -> new IOException("STAGECOACH_HOME has no server"));
        try (Databases databases = new Databases(installations, false)) {
            for (ServerLoad.Part part : parts) {
                Path scratch = Files.createTempDirectory("stagecoach-benchmark-");
                try (RunningServer server = new RunningServer(home, scratch)) {
                    System.out.print(new ServerLoad(server, databases.postgresql()).run(part, rows, repeats));
                } finally {
                    FileUtils.deleteQuietly(scratch.toFile());
                }
            }
        }
        return 0;
    }
}
