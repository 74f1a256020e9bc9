package io.stagecoach.security;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PolicyParserPropertiesTest {
    private static final int TRIES = 500;
    private static final List<String> TOKENS = List.of("""
            grant codebase "file:/opt/libs/-" {
            permission java.io.FilePermission "${data}/-" , "read,write" ;
            permission java.net.SocketPermission "*.example.test:80-90" , "connect" ;
            permission java.lang.RuntimePermission "getenv.A_*" ; } ;
            grant { permission java.util.PropertyPermission "a.*" , "write" ; } ;
            """.split("\\s+"));
    private static final List<String> GAPS =
            List.of(" ", "\t", "\n", "\r\n", "/**/", "/* \" ; \n // */", "// } /* \"\n");

    private final Random random = new Random(1);

    @Test
    void spacingAndCommentsChangeNothing() {
        List<Policy.Block> plain = parse(String.join(" ", TOKENS));
        for (int i = 0; i < TRIES; i++) {
            String text = TOKENS.stream().map(token -> token + oneOf(GAPS)).collect(Collectors.joining());

            assertThat(parse(text)).as(text).isEqualTo(plain);
        }
    }

    @Test
    void aDamagedFileIsReadOrReportedWithOneOfItsLines() {
        String whole = String.join(" ", TOKENS).replace("; ", ";\n");
        for (int i = 0; i < TRIES; i++) {
            int start = random.nextInt(whole.length());
            int end = Math.min(whole.length(), start + random.nextInt(i % 10 == 0 ? whole.length() : 4));
            String text = whole.substring(0, start) + text("\"\\/*{}$%;,:-[]\n\0é9", 2) + whole.substring(end);
            try {
                parse(text);
            } catch (PolicyException e) {
                int line = Integer.parseInt(e.getMessage().split(":", -1)[1]);
                assertThat(line).as(text).isBetween(1, text.split("\n", -1).length);
            }
        }
    }

    @Test
    void thePrintedLineAllowsWhatWasDenied() {
        for (int i = 0; i < TRIES; i++) {
            String name = "n" + text("ab \"\\\n;,/%{}", 8) + "n";
            String host = oneOf(List.of("db", "Db.Example.Test", "10.0.0.1", "fe80:0:0:0:0:0:0:1"));
            Stream.of(
                            FileAccess.of(Path.of("/absent", name), oneOf(List.of(FileAction.values()))),
                            new SocketAccess(
                                    oneOf(List.of(SocketAccess.Action.values())), host, null, random.nextInt(65_536)),
                            new NamedAccess(oneOf(List.of(NamedAccess.Kind.values())), name, ""))
                    .forEach(access -> assertThat(parse("grant {" + access.policyLine() + "};")
                                    .get(0)
                                    .grants())
                            .as(access.policyLine())
                            .anyMatch(grant -> grant.allows(access)));
        }
    }

    private static List<Policy.Block> parse(String text) {
        return new PolicyParser(new PolicyTokenizer("policy", text), Map.of("data", "/srv")).blocks();
    }

    private String text(String alphabet, int longest) {
        return IntStream.range(0, random.nextInt(longest + 1))
                .mapToObj(unused -> String.valueOf(alphabet.charAt(random.nextInt(alphabet.length()))))
                .collect(Collectors.joining());
    }

    private <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
