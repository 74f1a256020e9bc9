package io.stagecoach.runtime.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.runtime.document.Position;
import io.stagecoach.runtime.library.Descriptor;
import io.stagecoach.security.Grants;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionGrantsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://feeds.test/a,b?c=d,e:1                                     | feeds.test:443
            http://user:pa@ss@Feeds.test:8080                                  | feeds.test:8080
            http://[::1]/                                                      | [::1]:80
            http://a.test:9200/, https://b.test                                | a.test:9200 b.test:443
            mongodb://a.test,b.test:1/shop                                     | a.test:27017 b.test:1
            nats://a.test                                                      | a.test
            a.test:9092, 10.0.0.2:9093                                         | a.test:9092 10.0.0.2:9093
            a.test:9092,b.test                                                 | ''
            12:30                                                              | ''
            see http://a.test                                                  | ''
            http://*.test                                                      | ''
            a.test:99999                                                       | ''
            jdbc:postgresql://db/shop?password=a@b/c                           | db:5432
            jdbc:postgresql://a:1,b,[::1]:2/shop                               | a:1 b:5432 [::1]:2
            jdbc:postgresql:shop                                               | localhost:5432
            jdbc:postgresql:///shop?host=db&port=1                             | db:1
            jdbc:pivotal:greenplum://gp;DatabaseName=dw                        | gp:5432
            jdbc:mysql://u:p@db/shop                                           | db:3306
            jdbc:mariadb:sequential://a,b:1/shop                               | a:3306 b:1
            jdbc:mysql://address=(host=a)(port=1),(host=b,port=2),(host=c)/db  | a:1 b:2 c:3306
            jdbc:sqlserver://db;databaseName=shop                              | db:1433
            jdbc:sqlserver://db\\sales                                          | db
            jdbc:sqlserver://;serverName=db;portNumber=1                       | db:1
            jdbc:oracle:thin:u/p@db:1:orcl                                     | db:1
            jdbc:oracle:thin:@//db/shop                                        | db:1521
            jdbc:oracle:thin:@(DESCRIPTION=(ADDRESS=(HOST = db)(PORT = 1)))    | db:1
            jdbc:h2:tcp://db/~/shop                                            | db:9092
            jdbc:h2:mem:shop                                                   | ''
            jdbc:sqlite::memory:                                               | ''
            """)
    void aValueGrantsTheServersThatItNames(String value, String servers) {
        assertThat(String.join(" ", targets(Descriptor.Kind.SOURCE, Map.of("url", value))))
                .isEqualTo(servers);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            jdbc:postgresql://db/?sslrootcert=/absent/c%20a.pem&password=/x  | /absent/c a.pem | false
            jdbc:mysql://db/?trustCertificateKeyStoreUrl=file:///absent/t    | /absent/t       | false
            jdbc:sqlite:/absent/shop.db?journal_mode=WAL                     | /absent/shop.db | true
            jdbc:sqlite:file:///absent/a%20b                                 | /absent/a b     | true
            jdbc:h2:file:/absent/shop;MODE=MySQL                             | /absent/shop    | true
            file:///absent/feed                                              | /absent/feed    | false
            """)
    void aUrlGrantsTheFilesThatItNames(String value, String file, boolean writable) {
        assertThat(grants(Descriptor.Kind.SOURCE, Map.of("url", value)).places())
                .contains(new Grants.Place(Path.of(file), writable))
                .allMatch(place -> place.path().startsWith("/absent"));
    }

    @Test
    void aTargetWritesItsPathButOnlyReadsItsCertificates() {
        Map<String, Object> options = Map.of("path", Path.of("/absent/out"), "tls.caFile", Path.of("/absent/ca"));

        assertThat(grants(Descriptor.Kind.TARGET, options).places())
                .contains(
                        new Grants.Place(Path.of("/absent/out"), true), new Grants.Place(Path.of("/absent/ca"), false));
    }

    @Test
    void aHostIsGrantedWithThePortBesideIt() {
        Map<String, Object> options =
                Map.of("db.host", "a", "db.port", 1, "proxyHost", "b", "proxyPort", 2, "host", "c");

        assertThat(targets(Descriptor.Kind.SOURCE, options)).containsExactlyInAnyOrder("a:1", "b:2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            etl.test           | etl.test:0
            10.0.0.5:8080      | 10.0.0.5:8080
            [::1]              | [::1]:0
            [::1]:8000-8009    | [::1]:8000-8009
            *:8080             |
            etl.test:*         |
            http://etl.test:80 |
            """)
    void listenGrantsListeningThereAndNoConnecting(String value, String address) {
        assertThat(grants(Descriptor.Kind.TARGET, Map.of("listen", value)).policyLines())
                .isEqualTo(
                        address == null
                                ? List.of()
                                : List.of("permission java.net.SocketPermission \"" + address + "\", \"listen\";"));
    }

    @Test
    void noTextMakesItFailOrGrantEveryHost() {
        String[] parts = {
            "jdbc:", "h2:", "sqlite:", "oracle:", "file:", "//", "(host=", "port=", "sslkey=", "a", "1", "\0"
        };
        String marks = ":/?;&,@[]()*%\\ ";
        Random random = new Random(4);
        for (int round = 0; round < 5000; round++) {
            StringBuilder text = new StringBuilder(round % 2 == 0 ? "jdbc:" : "");
            for (int left = random.nextInt(12); left > 0; left--) {
                text.append(
                        random.nextBoolean()
                                ? parts[random.nextInt(parts.length)]
                                : String.valueOf(marks.charAt(random.nextInt(marks.length()))));
            }
            assertThat(Addresses.in(text.toString()).servers)
                    .as(text.toString())
                    .noneMatch(
                            server -> server.host().isEmpty() || server.host().contains("*"));
        }
    }

    private static List<String> targets(Descriptor.Kind kind, Map<String, Object> options) {
        return grants(kind, options).policyLines().stream()
                .map(line -> line.split("\"", -1)[1])
                .toList();
    }

    private static Grants grants(Descriptor.Kind kind, Map<String, Object> options) {
        List<OptionGrants.Written> written = new ArrayList<>();
        options.forEach((name, value) -> written.add(new OptionGrants.Written(name, value, Position.NONE)));
        return new OptionGrants(kind, written).grants();
    }
}
