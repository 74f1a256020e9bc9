package io.stagecoach.greenplum.gpfdist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.BindException;
import java.net.ServerSocket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AddressTest {
    @ParameterizedTest
    @ValueSource(strings = {"etl-1.test", "10.0.0.5:8080", "10.0.0.5:8080-8089", "[fd00::5]", "[::1]:1"})
    void addressIsSpelledAsItWasGiven(String text) {
        assertThat(Address.parse(text, "listen")).hasToString(text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ":80", "a:", "a:65536", "a:9-8", "a:0-9", "::1", "a/b", "a'", "*", "gpfdist://a"})
    void otherTextIsRefused(String text) {
        assertThatThrownBy(() -> Address.parse(text, "listen")).hasMessageContaining("is not an address");
    }

    @Test
    void socketIsBoundToThatAddressAloneAndToAPortThatIsFree() throws IOException {
        try (ServerSocket first = Address.parse("127.0.0.1", "listen").bind()) {
            int port = first.getLocalPort();
            assertThat(Address.of(first)).hasToString("127.0.0.1:" + port);
            assertThat(Address.parse("etl", "advertise").orPortOf(Address.of(first)))
                    .hasToString("etl:" + port);
            assertThatThrownBy(() -> new Address("127.0.0.1", port, port).bind())
                    .isInstanceOf(BindException.class);
            try (ServerSocket second = new Address("127.0.0.1", port, 65_535).bind()) {
                assertThat(second.getLocalPort()).isGreaterThan(port);
            }
        }
    }
}
