package io.stagecoach.runtime.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class QuorumTest {
    @Test
    void namesEveryPortOfItsHostsAndNoOtherHost() {
        assertThat(Quorum.everyPortOf("a.test:2181, b.test,[::1]:1,*,/hbase,c.test").stream()
                        .flatMap(host -> Addresses.in(host).servers.stream()))
                .containsExactly(
                        new Addresses.Server("a.test", -1),
                        new Addresses.Server("b.test", -1),
                        new Addresses.Server("::1", -1));
    }
}
