package io.stagecoach.examples.pagedapi;

import io.stagecoach.testkit.SourceConformance;
import io.stagecoach.testkit.StageTester;
import io.stagecoach.testservers.PagedApi;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;

class PagedSourceTest extends SourceConformance {
    private final PagedApi api = new PagedApi(20);

    @AfterEach
    void stopServer() {
        api.close();
    }

    @Override
    protected StageTester stage() {
        return StageTester.of(PagedSource.class).option("url", api.url()).option("token", PagedApi.TOKEN);
    }

    @Override
    protected Optional<List<? extends Map<String, ?>>> expectedRows() {
        return Optional.of(LongStream.range(0, 20)
                .mapToObj(id -> Map.of("id", id, "price", new BigDecimal(id + ".25")))
                .toList());
    }

    @Override
    protected Optional<StageTester> brokenStage() {
        return Optional.of(stage().option("token", "a-wrong-one"));
    }
}
