package io.stagecoach.testkit;

import io.stagecoach.api.Checkpoint;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Has one run of a target commit each batch by itself, and strikes one of those commits. */
final class CommitFaults implements Watcher {
    /** What happens to a run. */
    enum Fault {
        DEATH("the process died before a commit"),
        LOST_REPLY("the reply to a commit was lost"),
        LOST_LAST_REPLY("the reply to the last commit was lost"),
        NONE("");

        final String story;

        Fault(String story) {
            this.story = story;
        }
    }

    private final Fault fault;
    private final Pacing pacing = new Pacing(false);
    private volatile boolean written;
    private int commits;
    private volatile boolean struck;

    CommitFaults(Fault fault) {
        this.fault = fault;
    }

    boolean struck() {
        return struck;
    }

    @Override
    public @Nullable Object around(Call call) throws Exception {
        if (call.writes()) {
            written = true;
        } else if (call.is("commit")) {
            return commit(call);
        } else if (struck && fault == Fault.DEATH && (call.is("abort") || call.is("discard"))) {
            // A dead process tidies nothing up. Only close() is let through, as the system would close its files.
            return null;
        }
        return pacing.around(call);
    }

    private synchronized @Nullable Object commit(Call call) throws Exception {
        boolean second = written && ++commits == 2;
        written = false;
        if (fault == Fault.DEATH && second) {
            struck = true;
            throw Conformance.strike(fault.story);
        }
        Object answer = call.proceed();
        if (fault == Fault.LOST_REPLY
                ? second
                : fault == Fault.LOST_LAST_REPLY
                        && call.argument(Checkpoint.class).last()) {
            struck = true;
            throw new IOException(fault.story);
        }
        return answer;
    }
}
