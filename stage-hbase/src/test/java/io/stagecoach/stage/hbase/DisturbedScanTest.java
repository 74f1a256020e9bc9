package io.stagecoach.stage.hbase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Context;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Dataset;
import io.stagecoach.api.Offset;
import io.stagecoach.api.RetryableException;
import io.stagecoach.api.Split;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Calls the source as a lane does, so that HBase can be disturbed between two batches. */
@Timeout(300)
class DisturbedScanTest {
    private final List<Map<String, ?>> read = new ArrayList<>();
    private boolean ended;
    private TestTable table;
    private List<Map<String, ?>> rows;

    @BeforeEach
    void fill() throws IOException {
        table = TestTable.created();
        rows = table.fill(40);
    }

    private HBaseSource source(int retries) {
        HBaseSource.Config config = new HBaseSource.Config(
                table.server.zookeeper(),
                table.name.getNameAsString(),
                Optional.of("cf"),
                List.of(),
                "_",
                Optional.empty(),
                Map.of(),
                Encoding.TEXT,
                Encoding.TEXT,
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Map.of(
                        "hbase.client.scanner.caching",
                        "5",
                        HConstants.HBASE_CLIENT_RETRIES_NUMBER,
                        Integer.toString(retries)));
        Conversion conversion = new Conversion(Optional.empty());
        return new HBaseSource(config, (Context) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Context.class},
                (proxy, method, arguments) -> method.getName().equals("conversion") ? conversion : false));
    }

    private HBaseSource open(Split split, int retries) {
        HBaseSource source = source(retries);
        source.open(Dataset.UNKNOWN, split);
        return source;
    }

    private Offset produce(HBaseSource source, Offset offset) {
        return source.produce(offset, 5, (BatchMaker) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {BatchMaker.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("noMoreData")) {
                        ended = true;
                    } else {
                        ((Batch) arguments[0]).forEach(row -> read.add(row.toMap()));
                    }
                    return null;
                }));
    }

    private void finish(Split split, Offset from) throws IOException {
        HBaseSource resumed = open(split, 30);
        Offset offset = from;
        while (!ended) {
            offset = produce(resumed, offset);
        }
        resumed.close();
    }

    @Test
    void aScanCarriesOnAndResumesAfterItsRegionHasSplit() throws Exception {
        Split whole = source(30).plan(Dataset.UNKNOWN).get(0);
        HBaseSource first = open(whole, 30);
        Offset offset = produce(first, Offset.START);
        table.admin()
                .splitRegionAsync(table.admin().getRegions(table.name).get(0).getRegionName(), Bytes.toBytes("k20"))
                .get();
        assertThat(source(30).plan(Dataset.UNKNOWN)).hasSize(2);
        offset = produce(first, offset);
        first.close();
        finish(whole, offset);
        assertThat(read).isEqualTo(rows);
    }

    @Test
    void aRegionServerThatCrashesIsAnOutageAfterWhichTheScanResumes() throws Exception {
        Split whole = source(30).plan(Dataset.UNKNOWN).get(0);
        HBaseSource first = open(whole, 1);
        Offset offset = produce(first, Offset.START);
        table.server.crashRegionServer();
        try {
            assertThatThrownBy(() -> produce(first, offset))
                    .isInstanceOf(RetryableException.class)
                    .hasMessageContaining(table.server.zookeeper());
            first.close();
            assertThat(table.source().runExpectingFailure().message()).containsPattern("Call to .*localhost");
        } finally {
            table.server.startRegionServer();
        }
        finish(whole, offset);
        assertThat(read).isEqualTo(rows);
    }
}
