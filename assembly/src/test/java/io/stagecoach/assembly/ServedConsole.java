package io.stagecoach.assembly;

import static org.junit.jupiter.api.Assumptions.abort;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The distribution's server, and a Chromium to look at it with. */
final class ServedConsole implements AutoCloseable {
    final Installation installed;
    final Browser browser;
    private final Playwright playwright;
    Served server;

    ServedConsole(Path folder) throws Exception {
        Path chromium = chromium().orElseGet(() -> {
            String reason =
                    "The console's tests are skipped: put chromium on the PATH, or set STAGECOACH_TEST_CHROMIUM.";
            System.err.println(reason);
            return abort(reason);
        });
        installed = new Installation(folder);
        // A variable must be set for reading it to be denied.
        installed.environment.put("TRICKLE_SETTING", "on");
        playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        browser = playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(chromium)
                        .setArgs(List.of("--disable-gpu", "--disable-quic")));
        server = new Served(installed);
    }

    private static Optional<Path> chromium() {
        return Optional.ofNullable(System.getenv("STAGECOACH_TEST_CHROMIUM"))
                .map(Path::of)
                .or(() -> Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                        .map(folder -> Path.of(folder, "chromium"))
                        .filter(Files::isExecutable)
                        .findFirst());
    }

    /** Starts the server again at the same address, where it asks for another token. */
    void serveAgain() throws Exception {
        installed.environment.put("STAGECOACH_TOKEN", "another-" + server.token);
        server = new Served(installed, server.address.getPort());
    }

    /** Compiles a class of the test resources, and drops it into {@code user-libs} as an archive. */
    void dropIn(String library, String className) throws Exception {
        String source = Files.readString(Path.of("src/test/resources/console", className + ".txt"));
        Path archive = Path.of(installed.pack(library, installed.compile(className, source)));
        Files.move(archive, installed.home.resolve("user-libs").resolve(archive.getFileName()));
    }

    /** A file in the pipelines' folder. */
    Path file(String name) {
        return installed.work.resolve("pipelines").resolve(name);
    }

    @Override
    public void close() throws Exception {
        playwright.close();
        server.close();
    }
}
