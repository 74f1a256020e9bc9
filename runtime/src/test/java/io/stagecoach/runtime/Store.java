package io.stagecoach.runtime;

import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** What the test stages write to, and the faults that they are to meet. Stages find it by its name. */
public final class Store implements AutoCloseable {
    private static final Map<String, Store> OPEN = new ConcurrentHashMap<>();

    final String name = UUID.randomUUID().toString();
    final Map<String, Checkpoint> checkpoints = new ConcurrentHashMap<>();
    final List<String> calls = Collections.synchronizedList(new ArrayList<>());
    final List<String> keys = Collections.synchronizedList(new ArrayList<>());
    final Map<String, String> identities = new ConcurrentHashMap<>();
    final List<String> foundTables = Collections.synchronizedList(new ArrayList<>());
    final AtomicInteger moreSplits = new AtomicInteger();
    final AtomicLong limit = new AtomicLong(Long.MAX_VALUE);
    volatile Consumer<String> faults = call -> {};
    private final Map<String, List<Row>> tables = new HashMap<>();

    Store() {
        OPEN.put(name, this);
    }

    static Store named(String name) {
        return OPEN.get(name);
    }

    void meet(String call) {
        calls.add(call);
        faults.accept(call);
    }

    /** Makes the nth time that a call is met throw. */
    void failAt(String call, int nth, RuntimeException failure) {
        AtomicInteger seen = new AtomicInteger();
        faults = met -> {
            if (met.equals(call) && seen.incrementAndGet() == nth) {
                throw failure;
            }
        };
    }

    synchronized void add(String table, List<Row> rows) {
        tables.computeIfAbsent(table, missing -> new ArrayList<>()).addAll(rows);
    }

    synchronized void empty(String table) {
        tables.remove(table);
    }

    synchronized List<Row> rows(String table) {
        return List.copyOf(tables.getOrDefault(table, List.of()));
    }

    List<Long> numbers(String table) {
        return rows(table).stream().map(row -> row.getLong("n")).sorted().toList();
    }

    @Override
    public void close() {
        OPEN.remove(name);
    }
}
