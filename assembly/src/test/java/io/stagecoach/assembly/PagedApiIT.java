package io.stagecoach.assembly;

import static io.stagecoach.assembly.Installation.example;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.testservers.PagedApi;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The example that reads an HTTP API, with no grant but that of the address in its options. */
class PagedApiIT extends InstalledTestBase {
    @ParameterizedTest
    @MethodSource(JDKS)
    void everyItemArrivesOnceDespiteTheRateLimit(String jdk) throws Exception {
        installed.environment.put("JAVA_HOME", jdk);
        installed.environment.put("API_TOKEN", PagedApi.TOKEN);
        installed
                .command(
                        "libs",
                        "install",
                        example("paged-api/target/paged-api.tar.gz").toString())
                .expect(0);

        try (PagedApi api = new PagedApi(5000)) {
            api.limitRequests(1, 3);

            Installation.Result result = installed
                    .command("run", example("paged-api/items.yaml").toString(), "-p", "url=" + api.url())
                    .expect(0);

            assertThat(result.out().lines())
                    .containsExactlyElementsOf(IntStream.range(0, 5000)
                            .mapToObj(id -> "{\"id\":" + id + ",\"price\":" + id + ".25}")
                            .toList());
            String second = "limit=4096&pageToken=after/4096=";
            assertThat(api.requests()).containsExactly("limit=4096", "limit=4096", second, second);
            assertThat(result.err()).contains("the API answered 429").doesNotContain(PagedApi.TOKEN);
        }
    }
}
