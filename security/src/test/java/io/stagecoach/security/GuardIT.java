package io.stagecoach.security;

import static io.stagecoach.security.Denials.assertDenied;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.stagecoach.security.library.Route;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class GuardIT {
    private final Guard guard = Guard.install().orElseThrow();
    private final TestLibrary library = new TestLibrary("weather");
    private Path root;
    private Path secret;

    @BeforeEach
    void writeSecret(@TempDir Path folder) throws IOException {
        root = folder.toRealPath();
        secret = Files.writeString(root.resolve("secret"), "hidden");
    }

    @Test
    void installingAgainReturnsTheSameGuard() {
        assertThat(Guard.install()).containsSame(guard);
    }

    @Test
    void aDenialNamesLibraryStageCallAndTheLinesToAdd() throws IOException {
        library.grant(root, Map.of(), "");

        assertThat(assertDenied(() -> library.call("read", secret))).hasMessage("""
                Library "weather" (stage "forecast") may not read ROOT/secret (java.nio.file.Files.readString).
                  To allow it, add this to ROOT/security.policy:
                    grant codebase "file://ROOT/weather/-" {
                      permission java.io.FilePermission "ROOT/secret", "read";
                    };""".replace("ROOT", root.toString()));
    }

    @ParameterizedTest
    @EnumSource
    void aMethodReferenceBelongsToItsLibrary(Route route) throws Exception {
        assertDenied(() -> TestLibrary.invoke(library.loader(), "deleteByReference", route.name(), secret.toFile()));

        guard.register(library.loader(), "weather", Grants.none().withWritable(root));
        assertThat(library.call("deleteByReference", route.name(), secret.toFile()))
                .isEqualTo(true);
    }

    @ParameterizedTest
    @EnumSource(names = {"DIRECTLY", "THREAD", "POOL"})
    void aStagesThreadsHoldItsExtraGrantsAndNoOthers(Route route) throws Exception {
        Callable<Object> read = () -> Files.readString(secret);
        Callable<Object> stage = () -> TestLibrary.invoke(library.loader(), "callBack", route.name(), read);

        assertThat(library.subject(Grants.none().withReadable(secret)).call(stage))
                .isEqualTo("hidden");
        assertThat(assertDenied(() -> library.subject(Grants.none()).call(stage)))
                .hasMessageContaining("forecast");
    }

    @Test
    void onlyTheInnermostSubjectCounts() throws Exception {
        TestLibrary other = new TestLibrary("other");
        Subject privileged = other.subject(Grants.none().withReadable(secret));
        Callable<Object> readAsOther = () -> privileged.call(() -> TestLibrary.invoke(other.loader(), "read", secret));

        assertThat(library.call("callBack", "DIRECTLY", readAsOther)).isEqualTo("hidden");
        assertThat(assertDenied(() -> privileged.call(() -> library.call("read", secret)))
                        .library())
                .isEqualTo("weather");
    }

    @Test
    void hostCodeThatAStageCallsBackIsUnrestrictedUntilItReturns() throws Exception {
        Callable<Object> asHost = () -> guard.asHost(() -> Files.readString(secret));
        Callable<Object> afterwards = () -> asHost.call() + Files.readString(secret);

        assertThat(library.call("callBack", "DIRECTLY", asHost)).isEqualTo("hidden");
        assertDenied(() -> library.call("callBack", "DIRECTLY", afterwards));
        assertDenied(() -> guard.asHost(() -> TestLibrary.invoke(library.loader(), "read", secret)));
    }

    @Test
    void aThreadCreatedAsHostIsTheHosts() throws Exception {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        Callable<Object> start = () ->
                guard.asHost(() -> pool.submit(() -> Files.readString(secret)).get());

        assertThat(library.call("callBack", "DIRECTLY", start)).isEqualTo("hidden");
        pool.shutdown();
    }

    @Test
    void theCommonPoolDoesNotKeepTheSubjectThatStartedIt() throws Exception {
        library.call("callBack", "COMMON_POOL", (Callable<Object>) () -> "started");
        FutureTask<String> hostTask = new FutureTask<>(() -> Files.readString(secret));

        ForkJoinPool.commonPool().execute(hostTask);

        assertThat(hostTask.get()).isEqualTo("hidden");
    }

    @Test
    void aLoaderThatALibraryMakesBelongsToIt() throws Exception {
        ClassLoader made = (ClassLoader) library.call("newLoader");

        assertThat(assertDenied(() -> TestLibrary.invoke(made, "read", secret)).library())
                .isEqualTo("weather");
    }

    @Test
    void aRegisteredLoaderCanBeCollectedWhileItsSubjectLives() throws Exception {
        TestLibrary passing = new TestLibrary("passing");
        Subject subject = passing.subject(Grants.none());
        passing.call("probe", secret);
        WeakReference<ClassLoader> loader = new WeakReference<>(passing.loader());
        passing = null;

        for (int attempt = 0; attempt < 10 && loader.get() != null; attempt++) {
            System.gc();
        }

        assertThat(loader.get()).isNull();
        assertThat(subject.call(() -> "alive")).isEqualTo("alive");
    }

    @Test
    void onlyARegisteredLoaderHasSubjects() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> guard.subject(getClass().getClassLoader(), "forecast", "run-1", Grants.none()));
    }

    @Test
    void aFileWithoutAGrantSeemsToBeMissing() throws Exception {
        assertThat(library.call("probe", secret)).isEqualTo(Collections.nCopies(8, false));

        guard.register(library.loader(), "weather", Grants.none().withReadable(secret));
        assertThat(library.call("probe", secret)).isEqualTo(Collections.nCopies(8, true));
    }

    @Test
    void readingAMissingFileFailsInTheUsualWay() {
        assertThatExceptionOfType(NoSuchFileException.class)
                .isThrownBy(() -> library.call("read", root.resolve("absent")));
    }

    @Test
    void linksAndDotsAreJudgedByWhereTheyLead() throws Exception {
        Path granted = Files.createDirectory(root.resolve("granted"));
        Path toSecret = Files.createSymbolicLink(granted.resolve("link"), secret);
        Path dangling = Files.createSymbolicLink(granted.resolve("dangling"), root.resolve("planted"));
        Path alias = Files.createSymbolicLink(root.resolve("alias"), granted);
        guard.register(library.loader(), "weather", Grants.none().withWritable(alias));

        assertDenied(() -> library.call("read", toSecret));
        assertDenied(() -> library.call("read", granted.resolve("../secret")));
        assertDenied(() -> library.call("write", dangling));
        assertDenied(() -> library.call("write", root.resolve("granted-too/file")));
        library.call("write", granted.resolve("file"));
        assertThat(library.call("read", alias.resolve("file"))).isEqualTo("text");
    }

    @Test
    void aWritableFolderCanBeCreatedWithItsParents() throws Exception {
        Path scratch = root.resolve("state/runs/scratch");
        guard.register(library.loader(), "weather", Grants.none().withWritable(scratch));

        library.call("write", scratch.resolve("parts/1"));

        assertThat(scratch.resolve("parts/1")).exists();
        assertDenied(() -> library.call("write", root.resolve("state/file")));
    }

    @Test
    void theEnvironmentHoldsOnlyGrantedVariables() throws Exception {
        library.grant(root, Map.of(), "permission java.lang.RuntimePermission \"getenv.PATH\";");
        Map<String, String> granted = Map.of("PATH", System.getenv("PATH"));

        assertThat(library.call("environment")).isEqualTo(List.of(granted, granted));
        assertThat(library.call("variable", "STAGECOACH_NEVER_SET")).isNull();
    }

    @Test
    void endingAProcessByItsHandleNeedsAGrant() throws Exception {
        Process child = new ProcessBuilder("cat").start();
        try {
            String line =
                    assertDenied(() -> library.call("end", child.toHandle())).policyLine();
            library.grant(root, Map.of(), line);

            assertThat(library.call("end", child.toHandle())).isEqualTo(true);
        } finally {
            child.destroy();
        }
    }

    @Test
    void h2NeedsOnlyItsFolder() throws Exception {
        TestLibrary jdbc = new TestLibrary("jdbc", org.h2.Driver.class);
        String url = "jdbc:h2:" + root.resolve("h2/shop");

        assertThat(jdbc.call("query", "jdbc:h2:mem:")).isEqualTo(42);
        assertDenied(() -> jdbc.call("query", url));
        guard.register(jdbc.loader(), "jdbc", Grants.none().withWritable(root.resolve("h2")));
        assertThat(jdbc.call("query", url)).isEqualTo(42);
    }

    @Test
    void sqliteNeedsTheTemporaryFolderAndItsNativeLibrary() throws Exception {
        TestLibrary jdbc = new TestLibrary("jdbc", org.sqlite.JDBC.class);
        jdbc.grant(root, Map.of(), """
                permission java.io.FilePermission "${java.io.tmpdir}/*", "read,write,delete";
                permission java.lang.RuntimePermission "loadLibrary.*";
                """);

        assertThat(jdbc.call("query", "jdbc:sqlite::memory:")).isEqualTo(42);
    }
}
