package io.stagecoach.security;

import static io.stagecoach.security.FileAction.DELETE;
import static io.stagecoach.security.FileAction.READ;
import static io.stagecoach.security.FileAction.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stagecoach.security.Grants.Use;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GrantsTest {
    private static final String EVERYTHING = """
            grant {
              permission java.io.FilePermission "<<ALL FILES>>", "read,write,delete";
              permission java.io.FilePermission "${stagecoach.home}/etc/-", "read,write";
              permission java.security.AllPermission;
            };
            """;

    private Path home;

    @BeforeEach
    void makeHome(@TempDir Path folder) throws IOException {
        home = folder.toRealPath();
        Files.createDirectories(home.resolve("etc/policy.d"));
    }

    @Test
    void aRequestIsPrintedAsLinesThatReadBackTheSame() {
        List<String> lines = List.of(
                "permission java.io.FilePermission \"<<ALL FILES>>\", \"read,execute\";",
                "permission java.io.FilePermission \"/srv/\\\"feeds\\\"/-\", \"read,write,delete\";",
                "permission java.io.FilePermission \"/srv/[a]*.csv\", \"read\";",
                "permission java.net.SocketPermission \"[::1]:80-90\", \"connect,listen\";",
                "permission java.net.SocketPermission \"*.example.test\", \"resolve\";",
                "permission java.lang.RuntimePermission \"getenv.A_*\";",
                "permission java.util.PropertyPermission \"a.b\", \"write\";",
                "permission java.security.AllPermission;");

        Grants request = Grants.parseRequest("request", "grant {" + String.join("\n", lines) + "};", Map.of());

        assertThat(request.policyLines()).isEqualTo(lines);
    }

    @ParameterizedTest
    @ValueSource(strings = {"grant codebase \"file:///-\" {};", "limit {};"})
    void aRequestSpeaksForItsLibraryAlone(String text) {
        assertThatThrownBy(() -> Grants.parseRequest("request", "\n" + text, Map.of()))
                .isInstanceOf(PolicyException.class)
                .hasMessageStartingWith("request:2: ");
    }

    @Test
    void theFilesOfPolicyDAddToThePolicyAndReportTheirMistakes() throws IOException {
        Path file = home.resolve("etc/policy.d/a.policy");
        Files.writeString(file, "grant { permission java.io.FilePermission \"${sdc.dist.dir}/a\", \"read\"; };");
        Files.writeString(file.resolveSibling("a.policy.old"), "nonsense");
        assertThat(allows(library(""), "a", READ)).isTrue();

        Files.writeString(file, "\ngrunt");
        assertThatThrownBy(() -> library("")).hasMessageStartingWith(file + ":2: ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            in/a.csv           | READ     | in/a.csv                | READ   | true
            in/a.csv           | READ     | in/a.csv                | WRITE  | false
            in/a.csv           | READ     | in/b.csv                | READ   | false
            in                 | READ     | in/deep/b.csv           | READ   | true
            in/*.csv           | READ     | in/b.csv                | READ   | true
            in/*.csv           | READ     | in/b.txt                | READ   | false
            in/*.csv           | READ     | in/deep/b.csv           | READ   | false
            in/**/{a,b}.csv    | READ     | in/b.csv                | READ   | true
            in/**/{a,b}.csv    | READ     | in/x/y/a.csv            | READ   | true
            in/[.csv           | READ     | in/a.csv                | READ   | false
            out/a,{b.csv       | WRITE    | out/a,{b.csv.tmp        | DELETE | true
            out/a.csv          | WRITE    | out/.stagecoach-1.tmp   | WRITE  | true
            out/a.csv          | WRITE    | out/b.csv               | READ   | false
            out/*.csv          | WRITE    | out/b.csv               | WRITE  | false
            out/${table}/a.csv | WRITE    | out/t/a.csv             | WRITE  | true
            out/${table}/a.csv | WRITE    | out/t/.stagecoach-1.tmp | WRITE  | true
            out/${table}/a.csv | WRITE    | out/t/b.csv             | WRITE  | false
            db/shop            | DATABASE | db/shop.mv.db           | WRITE  | true
            db/shop            | DATABASE | db/shop-wal             | DELETE | true
            db/shop            | DATABASE | db/shop.csv             | READ   | false
            db/shop            | DATABASE | db/shop2.mv.db          | READ   | false
            """)
    void aPathInTheOptionsGrantsWhatItNames(String option, Use use, String file, FileAction action, boolean allowed)
            throws IOException {
        Grants grants = library("").withOptionPath(home.resolve(option), use);

        assertThat(allows(grants, file, action)).isEqualTo(allowed);
        assertThat(allows(Grants.decode(grants.encode()), file, action)).isEqualTo(allowed);
    }

    @Test
    void theLimitCapsOptionsButNotThePolicysOwnGrants() throws IOException {
        Grants grants = library("""
                limit { permission java.io.FilePermission "${stagecoach.home}/data/-", "read"; };
                limit { permission java.net.SocketPermission "*.example.test", "connect"; };
                grant { permission java.io.FilePermission "${stagecoach.home}/own", "read"; };
                """)
                .withOptionPath(home, Use.WRITE)
                .withOptionAddress("a.example.test", 1)
                .withOptionAddress("b.test", 1);

        for (Grants held : List.of(grants, Grants.decode(grants.encode()))) {
            assertThat(allows(held, "data/a", READ)).isTrue();
            assertThat(allows(held, "data/a", WRITE)).isFalse();
            assertThat(allows(held, "other", READ)).isFalse();
            assertThat(allows(held, "own", READ)).isTrue();
            assertThat(held.allows(connect("a.example.test"))).isTrue();
            assertThat(held.allows(connect("c.example.test"))).isFalse();
            assertThat(held.allows(connect("b.test"))).isFalse();
        }
    }

    @ParameterizedTest
    @CsvSource({"a.csv,READ", "**/*.csv,READ", "a.csv,WRITE", "${table}.csv,WRITE", "shop,DATABASE"})
    void theLineThatARefusalPrintsLiftsIt(String name, Use use) throws IOException {
        Path option = home.resolve("data").resolve(name);
        String refusal = library("limit {};").refusalOf(option, use).orElseThrow();

        assertThat(library(refusal.substring(refusal.indexOf("limit {"))).refusalOf(option, use))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "etc/security.policy,READ",
        "etc/policy.d/new.policy,WRITE",
        "state/ledger,READ",
        "keys/password,READ",
        "keys/password,DELETE",
        "keys,WRITE",
        "lib/runtime.jar,WRITE"
    })
    void onlyAGrantThatNamesItOpensAProtectedFile(String file, FileAction action) throws IOException {
        Files.createFile(Files.createDirectory(home.resolve("keys")).resolve("password"));
        Grants broad = library(EVERYTHING).withOptionPath(home.resolve(file), Use.WRITE);
        String line = FileAccess.of(home.resolve(file), action).policyLine();

        assertThat(allows(broad, file, action)).isFalse();
        assertThat(allows(Grants.decode(broad.encode()), file, action)).isFalse();
        assertThat(allows(broad, "lib/runtime.jar", READ)).isTrue();
        assertThat(allows(broad, "keys/other", DELETE)).isTrue();
        assertThat(allows(library("grant {" + line + "};"), file, action)).isTrue();
    }

    @Test
    void placesAreWhatAProcessWouldHaveToSee() {
        Grants grants = Grants.none()
                .withOptionPath(home.resolve("in.csv"), Use.READ)
                .withOptionPath(home.resolve("out/a.csv"), Use.WRITE);

        assertThat(grants.places())
                .contains(new Grants.Place(home.resolve("in.csv"), false), new Grants.Place(home.resolve("out"), true));
    }

    private static Access connect(String host) {
        return new SocketAccess(SocketAccess.Action.CONNECT, host, null, 1);
    }

    private boolean allows(Grants grants, String file, FileAction action) {
        return grants.allows(FileAccess.of(home.resolve(file), action));
    }

    private Grants library(String text) throws IOException {
        Files.writeString(home.resolve("etc/security.policy"), text);
        Policy policy = Policy.ofInstallation(home);
        policy.hide(home.resolve("state"), "the state");
        policy.makeReadOnly(home.resolve("lib"), "the installation");
        Optional<String> unused = policy.admitSecretFile(home.resolve("keys/password"));
        return policy.grantsFor(home.resolve("user-libs/weather"));
    }
}
