package io.stagecoach.security;

import static io.stagecoach.security.FileAction.DELETE;
import static io.stagecoach.security.FileAction.READ;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyTest {
    private static final Access EXIT = new NamedAccess(NamedAccess.Kind.RUNTIME, "exitVM.0", "end the JVM");

    private Path home;
    private Path weather;

    @BeforeEach
    void findFolders(@TempDir Path folder) throws IOException {
        home = Files.createDirectory(folder.toRealPath().resolve("100% home"));
        weather = home.resolve("user-libs/weather");
    }

    @Test
    void aCommentEndsWithAnyKindOfLine() throws IOException {
        for (String end : List.of("\n", "\r\n", "\r")) {
            assertThat(read("\uFEFF// Nothing." + end + "limit\u00A0{};").hasLimit())
                    .isTrue();
        }
    }

    @Test
    void aFileThatCannotBeReadAsWrittenIsRefused() throws IOException {
        assertThatThrownBy(() -> read("grant codebase “file:/a” {};")).hasMessageContaining("straight double quotes");
        assertThatThrownBy(() -> read(" ".repeat((1 << 20) + 1))).hasMessageContaining("larger than 1 MB");
        Path latin = Files.writeString(home.resolve("latin.policy"), "isolate codebase \"file:/é/-\" {};", ISO_8859_1);
        assertThatThrownBy(() -> Policy.read(latin, Map.of())).hasMessageContaining("not in UTF-8");
    }

    @Test
    void aLibraryMayReadItsOwnFolderAndNothingElse() {
        Grants grants = Policy.empty().grantsFor(weather);

        assertThat(grants.allows(FileAccess.of(weather.resolve("lib/a.jar"), READ)))
                .isTrue();
        assertThat(grants.allows(FileAccess.of(weather.resolve("lib/a.jar"), DELETE)))
                .isFalse();
        assertThat(grants.allows(FileAccess.of(home.resolve("user-libs/weather2"), READ)))
                .isFalse();
        assertThat(grants.allows(EXIT)).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            file://${home}/user-libs/weather/-         | true
            file:${home}/user-libs/-                   | true
            file://localhost${home}${/}user-libs/*     | true
            file://${home}/user-libs/weather/lib/*     | true
            file://${home}/user-libs/weather/lib/a.jar | true
            file://${home}/user%2Dlibs/weather/        | true
            file://${home}/*                           | false
            file://${home}/user-libs/                  | false
            file://${home}/user-libs/weath/-           | false
            file://${home}/user-libs/weather/../b/-    | false
            jrt:/jdk.compiler                          | false
            """)
    void aCodebaseSelectsLibraries(String url, boolean selected) throws IOException {
        Policy policy = read("grant codeBase \"" + url + "\" { permission java.security.AllPermission; };");

        assertThat(policy.grantsFor(weather).allows(EXIT)).isEqualTo(selected);
    }

    @Test
    void aCodebaseMatchesThroughALink() throws IOException {
        Path link = Files.createSymbolicLink(home.resolve("current"), Files.createDirectories(weather));
        Policy policy = read("grant codebase \"file:${home}/current/-\" { permission java.security.AllPermission; };");

        assertThat(policy.grantsFor(weather).allows(EXIT)).isTrue();
        assertThat(policy.grantsFor(link).allows(EXIT)).isTrue();
    }

    @Test
    void thePrintedBlockIsForThatLibraryAlone() throws IOException {
        String advice = Policy.empty().grantsFor(weather).advice(EXIT, EXIT.policyLine());

        Policy policy = read(advice.substring(advice.indexOf('\n')));

        assertThat(policy.grantsFor(weather).allows(EXIT)).isTrue();
        assertThat(policy.grantsFor(weather.resolveSibling("other")).allows(EXIT))
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ${home}/feeds/-  | feeds/a/b | true
            ${home}/feeds/-  | feeds     | true
            ${home}/feeds/-  | feeds2/a  | false
            ${home}/feeds/*  | feeds/a   | true
            ${home}/feeds/*  | feeds/a/b | false
            ${home}/feeds    | feeds     | true
            ${home}/feeds    | feeds/a   | false
            <<ALL FILES>>    | feeds/a   | true
            """)
    void aFilePatternCoversPaths(String pattern, String path, boolean covered) throws IOException {
        Grants grants = grant("java.io.FilePermission \"" + pattern + "\", \"READ, execute\"");

        assertThat(grants.allows(FileAccess.of(home.resolve(path), READ))).isEqualTo(covered);
        assertThat(grants.allows(FileAccess.of(home.resolve(path), DELETE))).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DB.example.test:5432 | db.example.test     | 5432 | true
            db.example.test:5432 | db.example.test     | 5433 | false
            db.example.test      | db.example.test     | 1    | true
            *.example.test:80-90 | a.b.example.test    | 90   | true
            *.example.test:80-90 | a.example.test      | 91   | false
            *.example.test       | notexample.test     | 80   | false
            *.0.0.1              | 127.0.0.1           | 80   | false
            *:-1023              | db                  | 1023 | true
            *:1024-              | db                  | 1023 | false
            [::1]:5432           | 0:0:0:0:0:0:0:1     | 5432 | true
            localhost:*          | 127.0.0.1           | 5432 | true
            127.0.0.2            | 127.0.0.1           | 5432 | false
            """)
    void aSocketPatternCoversHostsAndPorts(String pattern, String host, int port, boolean covered) throws IOException {
        InetAddress address = HostNames.isAddress(host) ? InetAddress.getAllByName(host)[0] : null;
        Grants grants = grant("java.net.SocketPermission \"" + pattern + "\", \"connect\"");

        assertThat(grants.allows(new SocketAccess(SocketAccess.Action.CONNECT, host, address, port)))
                .isEqualTo(covered);
        assertThat(grants.allows(new SocketAccess(SocketAccess.Action.LISTEN, host, address, port)))
                .isFalse();
    }

    @Test
    void permissionsThatTheGuardDoesNotCheckAreAcceptedAndGrantNothing() throws IOException {
        Policy policy = read("""
                /* From an older installation. */
                grant {
                  permission java.util.PropertyPermission "*", "read"; // everyone
                  permission java.lang.RuntimePermission "accessDeclaredMembers";
                  permission java.lang.reflect.ReflectPermission "suppressAccessChecks";
                  permission javax.management.MBeanPermission "*", "*";
                  permission org.apache.derby.security.SystemPermission "engine", "usederbyinternals";
                  permission java.io.FilePermission "${java.io.tmpdir}/nothing/-", "readlink";
                };
                """);

        assertThat(policy.grantsFor(weather).allows(EXIT)).isFalse();
        assertThat(policy.grantsFor(weather).allows(new NamedAccess(NamedAccess.Kind.PROPERTY, "a", "")))
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            permission java.io.FilePermission "/a", "read"           | the ";" at the end of the permission is missing
            permission java.io.FilePermission "/a" "read";           | expected "," but found "read"
            permission java.io.FilePermission /a, "read";            | expected a name in quotes
            permission java.io.FilePermission "/a, "read";           | the closing quote is missing
            permission java.io.FilePermission "/a";                  | the actions are missing
            permission java.io.FilePermission "/a", "raed";          | there is no action "raed"
            permission java.io.FilePermission "/a/*/b.c", "read";    | "/a/*/b.c" is not a file
            permission java.io.FilePermission "${nowhere}", "read";  | the property ${nowhere} is not set
            permission java.io.FilePermission "${home", "read";      | "${" is never closed
            permission java.io.FilePermision "/a", "read";           | there is no permission class java.io.FilePermision
            permission FilePermission "/a", "read";                  | Did you mean java.io.FilePermission?
            permission java.net.SocketPermission "a:70000", "connect";    | "70000" is not a port
            permission java.net.SocketPermission "a:9-8", "connect";      | ends before it starts
            permission java.net.SocketPermission "a.*", "connect";        | a star must be the whole host
            permission java.net.SocketPermission "::1:80", "connect";     | IPv6 address in brackets
            permission java.net.SocketPermission "http://a", "connect";   | is not a host and port
            permission java.lang.RuntimePermission "getEnv.HOME";         | Did you mean "getenv.HOME"?
            permission java.lang.RuntimePermission "getenv.*_KEY";        | a star may stand only at the end
            permission java.lang.RuntimePermission;                       | needs a name in quotes
            permit java.security.AllPermission;                           | expected "permission" or "}" but found "permit"
            /* permission java.security.AllPermission;                    | this comment is never closed
            }; grant signedBy "me" {                                      | "signedBy" is not supported
            }; grant codebase "user-libs/-" {                             | is not a file URL with an absolute path
            }; grant codebase "file:/100%/-" {                            | write a percent sign in a codebase as %25
            """)
    void aMistakeIsReportedWithItsLineAndCause(String line, String cause) {
        assertThatExceptionOfType(PolicyException.class)
                .isThrownBy(() -> read("/* one\r\n two */ grant {\n" + line + "\n\n};"))
                .withMessageStartingWith(home.resolve("security.policy") + ":3: ")
                .withMessageContaining(cause);
    }

    @Test
    void aMissingFileIsNamed() {
        assertThatExceptionOfType(PolicyException.class)
                .isThrownBy(() -> Policy.read(home.resolve("absent"), Map.of()))
                .withMessage("%s: the policy file does not exist", home.resolve("absent"));
    }

    private Grants grant(String permission) throws IOException {
        return read("grant { permission " + permission + "; };").grantsFor(weather);
    }

    private Policy read(String text) throws IOException {
        return Policy.read(Files.writeString(home.resolve("security.policy"), text), Map.of("home", home.toString()));
    }
}
