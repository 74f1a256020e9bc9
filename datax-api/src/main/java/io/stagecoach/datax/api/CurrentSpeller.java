package io.stagecoach.datax.api;

import io.stagecoach.api.Conversion;
import io.stagecoach.api.Speller;
import io.stagecoach.api.Spelling;
import java.time.ZoneId;
import java.util.Optional;

/** How the columns on this thread spell times and bytes. A transformer makes columns itself, so they can't be told. */
public final class CurrentSpeller {
    private static final ThreadLocal<Speller> CURRENT = new ThreadLocal<>();

    private CurrentSpeller() {}

    /** Outside a stage, as in a transformer's own tests, times are in the JVM's zone. */
    public static Speller get() {
        Speller speller = CURRENT.get();
        return speller == null
                ? new Speller(Spelling.DEFAULT, new Conversion(Optional.of(ZoneId.systemDefault())))
                : speller;
    }

    public static void during(Speller speller, Runnable work) {
        Speller outer = CURRENT.get();
        CURRENT.set(speller);
        try {
            work.run();
        } finally {
            CURRENT.set(outer);
        }
    }
}
