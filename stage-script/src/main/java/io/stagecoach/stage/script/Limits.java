package io.stagecoach.stage.script;

import io.stagecoach.api.Context;
import io.stagecoach.api.StageException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stops a script that never ends or fills the heap, or whose run is stopping.
 *
 * <p>Scripts call {@link #check} in every loop and function. That is one read of a flag, which a timer raises now and
 * then to ask for a closer look. The timer also counts the time, so a process that was suspended is
 * charged nothing for that. It gives up on a script that is past its time and does not check, as inside a library's call.
 */
public final class Limits implements AutoCloseable {
    private static final long PERIOD = Duration.ofMillis(10).toNanos();

    private static final long GRACE_TICKS = Duration.ofSeconds(2).toNanos() / PERIOD;
    private static final long IDLE = Long.MAX_VALUE;
    private static final String TIMEOUT = "script-timeout";
    private static final Duration LAST_WORDS = Duration.ofSeconds(1);

    private @Nullable Thread timer;
    private volatile boolean due;
    private volatile boolean cancelled;
    private volatile @Nullable Stop stop;
    private volatile Duration timeout;
    private final Context context;
    private final AtomicLong ticks = new AtomicLong();
    private final AtomicBoolean waiting = new AtomicBoolean();
    private final AtomicLong firstTick = new AtomicLong(IDLE);
    private final HeapLimit heap = new HeapLimit();

    /** Ends a script. It is an error so that scripts don't catch it, and is thrown again if one does. */
    public static final class Stop extends Error {
        private static final long serialVersionUID = 1;

        private final String code;

        private Stop(String code, String reason) {
            super(reason);
            this.code = code;
        }
    }

    /** @param timeout the time that one run of a script may take */
    public Limits(Duration timeout, Context context) {
        this.context = context;
        this.timeout = timeout;
    }

    public void open() {
        Thread script = Thread.currentThread();
        timer = new Thread(() -> tick(script), "script-limits");
        timer.setDaemon(true);
        timer.start();
    }

    /** Starts the clock for a row, or whatever else a script runs once for. */
    public void begin() {
        firstTick.setRelease(ticks.get());
    }

    /** Stops the clock, however the script ended. */
    public void end() {
        firstTick.setRelease(IDLE);
    }

    /** Stops the clock while the script waits for the next stage to take its rows, or starts it again. */
    public void setWaiting(boolean now) {
        waiting.setRelease(now);
    }

    /** Lets one more script run, briefly if the run is ending early. */
    public void beginLast() {
        if (cancelled || stop != null) {
            timeout = LAST_WORDS;
        }
        cancelled = false;
        setWaiting(false);
        stop = null;
    }

    public void check() {
        if (due) {
            look();
        }
    }

    /** What the script was stopped by, even if it caught that. */
    @Nullable
    Error reached() {
        return stop;
    }

    /** Any thread may call this. */
    public void cancel() {
        cancelled = true;
        due = true;
    }

    /** The stage's failure for an error that ended a script. Let go of what the script holds first. */
    public StageException failure(Error error) {
        String place = ScriptText.placeOf(error);
        if (error instanceof Stop stopped) {
            return new StageException(stopped.code, place + stopped.getMessage());
        } else if (error instanceof OutOfMemoryError) {
            return new StageException("script-memory", place + outOfMemory());
        } else if (error instanceof StackOverflowError) {
            return new StageException("script-recursion", place + "the script's calls are nested too deeply");
        }
        return new StageException(ScriptText.ERROR, place + error, error);
    }

    private void look() {
        if (stop == null) {
            due = false;
            stop = verdict();
        }
        Stop reached = stop;
        if (reached != null) {
            due = true;
            throw reached;
        }
    }

    private @Nullable Stop verdict() {
        if (cancelled) {
            return new Stop("stopped", "the run is stopping");
        } else if (heap.isReached()) {
            return new Stop("script-memory", outOfMemory());
        } else if (isOverdueBy(0)) {
            return new Stop(TIMEOUT, overdue());
        }
        return null;
    }

    private static String outOfMemory() {
        return "the script ran out of memory. If it needs more than "
                + (Runtime.getRuntime().maxMemory() >> 20) + " MB, set JAVA_OPTS=-Xmx8g, for example.";
    }

    private boolean isOverdueBy(long extraTicks) {
        return ticks.get() - extraTicks - timeout.toNanos() / PERIOD > firstTick.get();
    }

    private String overdue() {
        return "the script has run for " + timeout.toMillis() / 1000.0
                + " s without finishing. If that is no endless loop, raise `timeout`.";
    }

    private void tick(Thread script) {
        while (!Thread.currentThread().isInterrupted()) {
            LockSupport.parkNanos(PERIOD);
            if (!waiting.get()) {
                ticks.incrementAndGet();
            }
            due = true;
            if (isOverdueBy(GRACE_TICKS)) {
                StackTraceElement[] frames = script.getStackTrace();
                context.abandon(TIMEOUT, ScriptText.placeOf(frames) + overdue() + callIn(frames));
                return;
            }
        }
    }

    /** A sentence that names the outermost of the JDK's methods at the top of a stack, if there is one. */
    private static String callIn(StackTraceElement[] frames) {
        return Stream.of(frames)
                .map(frame -> frame.getClassName() + "." + frame.getMethodName())
                .takeWhile(method -> method.matches("(java|jdk)\\.(?!lang\\.invoke|\\w+\\.reflect).*"))
                .reduce((inner, outer) -> outer)
                .map(method -> " It is stuck in " + method + ".")
                .orElse("");
    }

    @Override
    public void close() throws InterruptedException {
        if (timer != null) {
            timer.interrupt();
            timer.join();
        }
    }
}
