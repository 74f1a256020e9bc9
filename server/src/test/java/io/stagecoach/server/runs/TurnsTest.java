package io.stagecoach.server.runs;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class TurnsTest {
    private final Turns turns = new Turns(1);

    private void workAndQueue() {
        long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        while (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start < 6_000_000) {
            Thread.onSpinWait();
        }
        turns.await(() -> false);
    }

    @Test
    void aThreadThatBlocksOrSpinsInItsTurnHoldsUpNoOther() throws Exception {
        Pipe pipe = Pipe.open();
        List<Callable<?>> hogs = List.of(
                () -> pipe.source().read(ByteBuffer.allocate(1)),
                () -> {
                    new CountDownLatch(1).await();
                    return 0;
                },
                () -> {
                    while (!Thread.interrupted()) {
                        Thread.onSpinWait();
                    }
                    return 0;
                });
        ExecutorService threads = Executors.newCachedThreadPool();
        CountDownLatch admitted = new CountDownLatch(hogs.size());
        List<Future<?>> stuck = new ArrayList<>();
        try {
            for (Callable<?> hog : hogs) {
                stuck.add(threads.submit(() -> {
                    workAndQueue();
                    admitted.countDown();
                    return hog.call();
                }));
            }
            admitted.await();
            workAndQueue();
            assertThat(stuck).noneMatch(Future::isDone);
        } finally {
            threads.shutdownNow();
            pipe.sink().close();
        }
    }
}
