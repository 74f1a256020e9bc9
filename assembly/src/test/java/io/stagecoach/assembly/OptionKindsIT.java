package io.stagecoach.assembly;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Options of every kind reach a stage that was installed from an archive. */
class OptionKindsIT extends InstalledTestBase {
    private static final String STAGE = """
            import java.util.*;
            @Stage(name = "echo")
            public class Echo implements Source {
                public enum Speed { SLOW, VERY_FAST }
                public record Retry(@Default("3") @Range(min = 1) int times, @Default("2s") java.time.Duration pause) {}
                public record Server(String host, @Default("slow") Speed speed, Optional<Secret> key) {}
                public record Config(
                        String text,
                        boolean flag,
                        @Default("7") @Range(min = 1, max = 9007199254740992L) long count,
                        @Default("0.5") double ratio,
                        Optional<java.math.BigDecimal> price,
                        @Default("very-fast") Speed speed,
                        @Default("UTF-8") java.nio.charset.Charset encoding,
                        Optional<java.net.URI> link,
                        Optional<java.nio.file.Path> file,
                        Retry retry,
                        @Range(min = 1, max = 65535) List<Integer> ports,
                        List<Server> servers,
                        Map<String, List<Speed>> plans,
                        Map<String, Secret> headers,
                        Optional<Object> extra) {}
                private final Config config;
                public Echo(Config config) { this.config = config; }
                public Offset produce(Offset offset, int size, BatchMaker out) throws Exception {
                    out.add().set("config", config.toString())
                            .set("file", config.file().isEmpty() ? "" : java.nio.file.Files.readString(config.file().get()));
                    config.headers().values().forEach(secret -> System.out.println(secret.reveal().length() + secret.reveal()));
                    out.noMoreData();
                    return offset;
                }
            }
            """;

    @BeforeEach
    void installEcho() throws Exception {
        String archive = installed.pack("echo", installed.compile("Echo", STAGE));
        installed.command("libs", "install", archive).expect(0);
    }

    private Installation.Result run(String options) throws Exception {
        return installed.run(
                "stages:\n- type: echo\n" + options.indent(2) + "- {type: file-target, path: '-', format: jsonl}");
    }

    @Test
    void whatIsLeftOutTakesItsDefault() throws Exception {
        assertThat(run("text: hello").expect(0).out())
                .contains("text=hello, flag=false, count=7, ratio=0.5, price=Optional.empty, speed=VERY_FAST,")
                .contains("encoding=UTF-8", "retry=Retry[times=3, pause=PT2S], ports=[], servers=[], plans={}");
    }

    @Test
    void whatIsGivenArrivesTyped() throws Exception {
        Path file = installed.write("feed.txt", "from the file");
        installed.environment.put("ECHO_KEY", "hunter2");

        Installation.Result result = run("""
                text: 007
                flag: true
                count: 1_000
                price: 12.50
                speed: slow
                encoding: GBK
                link: http://localhost:1/a?b=c
                file: feed.txt
                retry: {pause: 500ms}
                ports: [80, 443]
                servers: [{host: a, key: swordfish}, {host: b, speed: very-fast}]
                plans: {night: [slow, very-fast]}
                headers:
                  X-Pass: ${env:ECHO_KEY}
                extra: {any: [1, {deep: x}]}
                """).expect(0);

        assertThat(result.out())
                .contains(
                        "text=007, flag=true, count=1000, ratio=0.5, price=Optional[12.50], speed=SLOW, encoding=GBK",
                        "link=Optional[http://localhost:1/a?b=c], file=Optional[" + file + "]",
                        "retry=Retry[times=3, pause=PT0.5S], ports=[80, 443]",
                        "[Server[host=a, speed=SLOW, key=Optional[****]], Server[host=b, speed=VERY_FAST, key=Optional.empty]]",
                        "plans={night=[SLOW, VERY_FAST]}, headers={X-Pass=****}, extra=Optional[{any=[1, {deep=x}]}]",
                        "from the file");
        assertThat(result.err()).contains("7****").doesNotContain("hunter2");
    }

    @Test
    void everyMistakeIsNamedWithItsLine() throws Exception {
        assertThat(run("""
                        count: 9007199254740993
                        ratio: 1e999
                        speed: quick
                        retry: {times: 0, pause: 5}
                        ports: [80, 70000]
                        servers: [{hots: a}]
                        plans: [slow]
                        """).expect(2).err())
                .contains("needs the option \"text\"")
                .containsPattern(":3:.*\"count\" must be at most 9007199254740992")
                .containsPattern(":4:.*\"ratio\" must be a number")
                .containsPattern(":5:.*\"speed\" must be one of slow, very-fast")
                .containsPattern(":6:.*\"retry.times\" must be at least 1")
                .containsPattern(":6:.*\"retry.pause\" must be a duration")
                .containsPattern(":7:.*\"ports\" must be at most 65535")
                .containsPattern(":8:.*Did you mean \"host\"")
                .containsPattern(":9:.*\"plans\" must be a map");
        assertThat(run("text: a\nretry: false").expect(2).err()).contains("\"retry\" must be a map like");
    }
}
