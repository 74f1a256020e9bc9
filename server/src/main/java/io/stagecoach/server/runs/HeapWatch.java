package io.stagecoach.server.runs;

import io.stagecoach.runtime.log.LogSink;
import java.lang.System.Logger.Level;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Stops a run that fills the heap, before the others run out. The JVM can't say whose the heap is. So when it is tight, all
 * runs wait, those that allocate most go on alone in turn, and the one in whose turn it grows is stopped.
 */
public final class HeapWatch {
    static final String CODE = "out-of-memory";

    // Shares of the old generation.
    private static final double TIGHT = 0.62;
    private static final double CRITICAL = 0.72;
    private static final double STEP = 0.03;
    private static final double CLEAR_GROWTH = 0.03;
    private static final double LEAST_GROWTH = 0.002;
    private static final double ALLOCATION_A_TURN = 0.08;

    private static final int MOST_SUSPECTS = 8;
    private static final long POLL = Duration.ofMillis(5).toNanos();
    private static final long TURN = Duration.ofMillis(300).toNanos();
    private static final long PATIENCE = Duration.ofSeconds(15).toNanos();

    private final Host host;
    private final LogSink log;
    private final MemoryPoolMXBean old = ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported())
            .reduce((first, second) -> second)
            .orElseThrow();
    private final long size = old.getUsage().getMax() > 0
            ? old.getUsage().getMax()
            : Runtime.getRuntime().maxMemory();
    private double trigger = TIGHT;

    public HeapWatch(Host host, LogSink log) {
        this.host = host;
        this.log = log;
    }

    /** One thread calls this many times a second. */
    public void look() {
        if (level() >= trigger && !host.guests.isEmpty()) {
            hold(true);
            try {
                investigate();
            } finally {
                hold(false);
            }
            trigger = level() + STEP;
        }
        trigger = Math.max(TIGHT, Math.min(trigger, level() + STEP));
    }

    private void hold(boolean held) {
        host.holding = held;
        host.guests.forEach(guest -> guest.held = held);
    }

    private void investigate() {
        double level = collect();
        if (level < TIGHT - STEP) {
            return;
        }
        List<@Nullable Guest> turns = new ArrayList<>();
        // A stage that never returns from one call takes every turn.
        turns.add(null);
        byAllocation(new HashMap<>()).stream().limit(MOST_SUSPECTS).forEach(turns::add);
        for (Guest guest : turns) {
            Guest busiest = giveTurn(guest);
            double after = collect();
            if (after < TIGHT - STEP) {
                return;
            } else if (busiest != null) {
                busiest.growth += after - level;
                if (busiest.growth >= CLEAR_GROWTH) {
                    stop(busiest);
                    return;
                }
            }
            level = after;
        }
        if (level >= CRITICAL) {
            host.guests.stream()
                    .filter(guest -> guest.growth >= LEAST_GROWTH)
                    .max(Comparator.comparingDouble(guest -> guest.growth))
                    .ifPresent(this::stop);
        }
    }

    /** Returns the guest that allocated most meanwhile. */
    private @Nullable Guest giveTurn(@Nullable Guest guest) {
        Map<Guest, Long> allocated = new HashMap<>();
        List<Guest> order = List.of();
        if (guest != null) {
            guest.held = false;
        }
        long end = System.nanoTime() + TURN;
        while (System.nanoTime() - end < 0
                && (order.isEmpty() || allocated.getOrDefault(order.get(0), 0L) < ALLOCATION_A_TURN * (double) size)) {
            LockSupport.parkNanos(POLL);
            order = byAllocation(allocated);
        }
        hold(true);
        return order.isEmpty() ? null : order.get(0);
    }

    /** Adds what each guest has allocated to the sums, and gives those that count, the busiest first. */
    private List<Guest> byAllocation(Map<Guest, Long> sums) {
        host.guests.forEach(guest -> sums.merge(guest, guest.takeAllocated(), Long::sum));
        return sums.entrySet().stream()
                .filter(sum -> sum.getValue() >= LEAST_GROWTH * (double) size)
                .sorted(Map.Entry.<Guest, Long>comparingByValue().reversed())
                .map(Map.Entry::getKey)
                .toList();
    }

    private void stop(Guest guest) {
        log.log(Level.WARNING, guest.pipeline, "stopping it, since it is filling the server's memory");
        guest.blamed = true;
        long end = System.nanoTime() + PATIENCE;
        while (host.guests.contains(guest) && System.nanoTime() - end < 0) {
            guest.cancel();
            LockSupport.parkNanos(TURN);
        }
        collect();
    }

    private double collect() {
        System.gc();
        return level();
    }

    private double level() {
        return (double) old.getUsage().getUsed() / (double) size;
    }
}
