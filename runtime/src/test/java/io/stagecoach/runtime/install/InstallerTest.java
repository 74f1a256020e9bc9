package io.stagecoach.runtime.install;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Stage;
import io.stagecoach.api.StageProvider;
import io.stagecoach.api.Target;
import io.stagecoach.runtime.library.Descriptor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Installing, upgrading and removing libraries. */
public class InstallerTest {
    private static final String ENV = "permission java.lang.RuntimePermission \"getenv.TOKEN\";";
    private static final String NET = "permission java.net.SocketPermission \"localhost:443\", \"connect\";";

    /** Drops rows. */
    @Stage(name = "packed-sink")
    public static final class Sink implements Target {
        @Override
        public void write(Batch batch) {}
    }

    @TempDir
    private Path folder;

    private Path home;

    @BeforeEach
    void makeInstallation() throws IOException {
        home = folder.resolve("home");
        Files.createDirectories(home.resolve("etc/policy.d"));
        Files.createDirectories(home.resolve("libs/file"));
        new Installer(home).close();
    }

    @Test
    void anUpgradeReplacesTheWholeFolder() throws IOException {
        Candidate first = install(library("feed", "").file("feed/old.txt").packed(), false);
        Candidate second = install(
                library("./feed", "").file("feed/new.txt").file("._feed").packed(), false);

        assertThat(first.stages()).extracting(Descriptor::name).containsExactly("packed-sink");
        assertThat(List.of(first.upgrade(), second.upgrade())).containsExactly(false, true);
        assertThat(home.resolve("user-libs/feed").toFile().list()).containsExactlyInAnyOrder("lib", "new.txt");
        assertThat(home.resolve("user-libs").toFile().list()).containsExactlyInAnyOrder("feed", ".lock");
    }

    @Test
    void aLibraryHasOnlyWhatItAsksForAndTheOperatorHasAccepted() throws IOException {
        Path grants = home.resolve("etc/policy.d/feed.policy");

        assertThat(install(asking(ENV), false).asksForMore()).isTrue();
        assertThat(grants).doesNotExist();
        install(asking(ENV), true);
        assertThat(install(asking(ENV), false).asksForMore()).isFalse();
        assertThat(install(asking(ENV + NET), false).asksForMore()).isTrue();
        assertThat(grants).content().contains("/user-libs/feed/-", ENV).doesNotContain(NET);
        install(asking(NET), true);
        assertThat(grants).content().contains(NET).doesNotContain(ENV);
        install(asking(""), false);
        assertThat(grants).doesNotExist();
    }

    @Test
    void grantsThatOutlivedTheirLibraryAreNotInherited() throws IOException {
        install(asking(ENV), true);
        Files.move(home.resolve("user-libs/feed"), folder.resolve("away"));

        assertThat(install(asking(ENV), false).asksForMore()).isTrue();
        assertThat(home.resolve("etc/policy.d")).isEmptyDirectory();
    }

    @Test
    void aRequestCannotNameACodebase() throws IOException {
        assertRefused(
                library("feed", "grant codebase \"file:///-\" {" + ENV + "};").packed(), "codebase");
    }

    @Test
    void removingLeavesTheInstallationAsItWas() throws IOException {
        Map<Path, String> before = contents();
        install(asking(ENV), true);

        try (Installer installer = new Installer(home)) {
            installer.remove("feed");
            for (String id : List.of("feed", "..", "../etc", "", ".lock")) {
                assertThatThrownBy(() -> installer.remove(id)).hasMessageContaining("no library");
            }
            assertThatThrownBy(() -> installer.remove("file")).hasMessageContaining("bundled");
        }

        assertThat(contents()).isEqualTo(before);
    }

    @Test
    void anUpgradeWhoseGrantsCannotBeWrittenIsUndone() throws IOException {
        install(asking(""), false);
        Files.delete(home.resolve("etc/policy.d"));
        Files.createFile(home.resolve("etc/policy.d"));
        Map<Path, String> before = contents();

        assertThatThrownBy(() -> install(asking(ENV), true)).isInstanceOf(IOException.class);

        assertThat(contents()).isEqualTo(before);
    }

    @Test
    void theNextCommandUndoesAnUpgradeThatWasKilledHalfWay() throws IOException {
        install(asking(ENV), true);
        Map<Path, String> before = contents();
        Files.move(
                home.resolve("user-libs/feed"),
                Files.createDirectories(home.resolve("user-libs/.work/replaced"))
                        .resolve("feed"));

        new Installer(home).close();

        assertThat(contents()).isEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource({
        "feed/../../outside.txt, leads outside",
        "/feed/absolute.txt, leads outside",
        "other/lib/second.jar, outside the library's folder",
        "loose.txt, outside the library's folder",
        "feed/lib/stages.jar, clashes",
        "feed/lib/stages.jar/inner, clashes",
        "feed/lib, clashes",
        "feed/back\\slash, not a usable file name",
        "feed/lib/torn.jar, torn.jar is not a readable jar"
    })
    void aMisplacedFileIsRefused(String name, String reason) throws IOException {
        assertRefused(library("feed", "").file(name).packed(), reason);
    }

    @Test
    void linksAndDevicesAreRefused() throws IOException {
        for (byte kind : new byte[] {TarConstants.LF_SYMLINK, TarConstants.LF_LINK}) {
            assertRefused(library("feed", "").special("feed/x", kind).packed(), "is a link");
        }
        for (byte kind : new byte[] {TarConstants.LF_CHR, TarConstants.LF_BLK, TarConstants.LF_FIFO}) {
            assertRefused(library("feed", "").special("feed/x", kind).packed(), "is a device");
        }
    }

    @Test
    void whatIsNoLibraryIsRefused() throws IOException {
        assertRefused(jar(Map.of()), "not a .tar.gz");
        assertRefused(new Archive().packed(), "empty");
        assertRefused(new Archive().file("feed/feed.jar").packed(), "no folder feed/lib");
        assertRefused(
                new Archive()
                        .file("feed/lib/a.jar", jar(Map.of("a", new byte[1])))
                        .packed(),
                "no stage");
        assertRefused(library("my feed", "").packed(), "not a library's id");
    }

    @Test
    void namesThatAreTakenAreRefused() throws IOException {
        install(asking(""), false);

        assertRefused(library("another", "").packed(), "\"feed\" already has a stage \"packed-sink\"");
        assertRefused(library("file", "").packed(), "bundled");
    }

    @Test
    void anArchivePastALimitIsRefused() throws IOException {
        assertRefused(library("feed", "").announcing("feed/big", StageArchive.MAX_BYTES), "limit of 1 GiB");
        assertRefused(
                library("feed", "").commented("feed/x", "n".repeat(100_000)).packed(), "too long");
        assertRefused(library("feed", "").file("feed/" + "d/".repeat(40) + "f").packed(), "folders deep");
        Archive many = library("feed", "");
        for (int entry = 0; entry < StageArchive.MAX_ENTRIES; entry++) {
            many.special("feed/", TarConstants.LF_DIR);
        }
        assertRefused(many.packed(), "limit of 10000");
    }

    @Test
    void anArchiveThatIsCutAnywhereIsRefused() throws IOException {
        install(asking(ENV), true);
        byte[] tar = library("feed", "").file("feed/" + "long".repeat(40)).tar();
        byte[] packed = Archive.gzip(tar);
        Random random = new Random(4);

        for (int round = 0; round < 100; round++) {
            assertRefused(
                    Arrays.copyOf(packed, packed.length - 1 - (round < 20 ? round : random.nextInt(packed.length))),
                    "cut short");
            assertRefused(Archive.gzip(Arrays.copyOf(tar, random.nextInt(tar.length - 512))), "is refused");
        }
        for (int length = 0; length < tar.length - 512; length += 512) {
            assertRefused(Archive.gzip(Arrays.copyOf(tar, length)), "is refused");
        }
    }

    @Test
    void aDamagedArchiveIsRefusedOrInstallsTheSameFiles() throws IOException {
        byte[] packed = asking(ENV);
        install(packed, true);
        Map<Path, String> sound = contents();
        Random random = new Random(4);
        int refused = 0;

        for (int round = 0; round < 300; round++) {
            byte[] damaged = packed.clone();
            damaged[random.nextInt(damaged.length)] ^= (byte) (1 + random.nextInt(255));
            try {
                install(damaged, true);
            } catch (InstallException e) {
                refused++;
            }
            assertThat(contents()).as("round " + round).isEqualTo(sound);
        }

        assertThat(refused).isGreaterThan(280);
    }

    private void assertRefused(byte[] archive, String reason) throws IOException {
        Map<Path, String> before = contents();
        assertThatThrownBy(() -> install(archive, true))
                .isInstanceOf(InstallException.class)
                .hasMessageContaining(reason);
        assertThat(contents()).isEqualTo(before);
    }

    private Candidate install(byte[] archive, boolean accept) throws IOException {
        try (Installer installer = new Installer(home)) {
            Candidate candidate = installer.examine(Files.write(folder.resolve("feed.tar.gz"), archive));
            installer.install(candidate, accept);
            return candidate;
        }
    }

    /** Everything in and beside the installation, but for the archive. */
    private Map<Path, String> contents() throws IOException {
        Map<Path, String> contents = new TreeMap<>();
        try (Stream<Path> tree = Files.walk(folder)) {
            for (Path path : tree.filter(each -> !each.endsWith("feed.tar.gz")).toList()) {
                contents.put(
                        path, Files.isDirectory(path) ? "/" : HexFormat.of().formatHex(Files.readAllBytes(path)));
            }
        }
        return contents;
    }

    private static byte[] asking(String permissions) throws IOException {
        return library("feed", "grant {" + permissions + "};").packed();
    }

    private static Archive library(String id, String request) throws IOException {
        String provider = Sink.class.getName() + "_Provider";
        Map<String, byte[]> entries = new TreeMap<>();
        entries.put("META-INF/services/" + StageProvider.class.getName(), provider.getBytes(UTF_8));
        entries.put("META-INF/stagecoach/permissions.policy", request.getBytes(UTF_8));
        // The stage's own class is left out, since installing must not need it.
        for (String name :
                List.of(provider.replace('.', '/') + ".class", "META-INF/stagecoach/" + provider + ".json")) {
            try (InputStream in = Sink.class.getResourceAsStream("/" + name)) {
                entries.put(name, in.readAllBytes());
            }
        }
        return new Archive().file(id + "/lib/stages.jar", jar(entries));
    }

    private static byte[] jar(Map<String, byte[]> entries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> file : entries.entrySet()) {
                ZipEntry entry = new ZipEntry(file.getKey());
                entry.setTime(1_000_000_000_000L);
                zip.putNextEntry(entry);
                zip.write(file.getValue());
            }
        }
        return bytes.toByteArray();
    }
}
