package io.stagecoach.security;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A concurrent map that neither keeps its keys alive nor calls them, so a key may still be under construction. */
final class WeakIdentityMap<K, V> {
    private final Map<Key<K>, V> entries = new ConcurrentHashMap<>();
    private final ReferenceQueue<K> collected = new ReferenceQueue<>();

    @Nullable
    V get(K key) {
        return entries.get(new Key<>(key, null));
    }

    void put(K key, V value) {
        for (Reference<?> stale = collected.poll(); stale != null; stale = collected.poll()) {
            entries.remove(stale);
        }
        entries.put(new Key<>(key, collected), value);
    }

    List<K> keys() {
        List<K> keys = new ArrayList<>();
        for (Key<K> reference : entries.keySet()) {
            K key = reference.get();
            if (key != null) {
                keys.add(key);
            }
        }
        return keys;
    }

    private static final class Key<K> extends WeakReference<K> {
        private final int hash;

        Key(K key, @Nullable ReferenceQueue<K> queue) {
            super(key, queue);
            hash = System.identityHashCode(key);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            K key = get();
            return this == other || (key != null && other instanceof Key<?> that && that.get() == key);
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }
}
