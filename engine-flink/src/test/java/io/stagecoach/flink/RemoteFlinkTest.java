package io.stagecoach.flink;

import static org.assertj.core.api.Assertions.assertThatIOException;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class RemoteFlinkTest {
    @Test
    void aClusterThatStaysSilentCantBeReached() throws Exception {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (ServerSocket silent = new ServerSocket(0, 1, loopback);
                RemoteFlink flink =
                        new RemoteFlink(loopback.getHostAddress(), silent.getLocalPort(), Duration.ofSeconds(1))) {
            assertThatIOException()
                    .isThrownBy(flink::slots)
                    .withMessage("can't reach " + flink.name() + ": it did not answer within 1 s");
        }
    }
}
