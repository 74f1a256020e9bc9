package io.stagecoach.stage.hbase;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.testhbase.HBase;
import io.stagecoach.testkit.StageTester;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.junit.jupiter.api.Test;

class AddressTest {
    private static String failure(String zookeeper) {
        return StageTester.of(HBaseSource.class)
                .option("zookeeper", zookeeper)
                .option("table", "t")
                .setting("retryFor", "10m")
                .runExpectingFailure()
                .message();
    }

    @Test
    void aServerThatNeverAnswersIsNamedAndNotWaitedFor() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
            String address = "localhost:" + silent.getLocalPort();
            assertThat(failure(address)).contains("HBase at " + address, "not answer");
        }
    }

    @Test
    void aWrongNodeIsNamed() throws IOException {
        assertThat(failure(HBase.shared().zookeeper() + "/other")).contains("no HBase under /other");
    }

    @Test
    void aUrlIsNoAddress() {
        assertThat(failure("http://localhost")).contains("is no address of ZooKeeper");
    }
}
