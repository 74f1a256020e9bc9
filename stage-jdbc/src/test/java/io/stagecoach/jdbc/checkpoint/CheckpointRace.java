package io.stagecoach.jdbc.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stagecoach.api.Checkpoint;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.TableName;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Two processes at one table of checkpoints, for each database's suite to run. */
public final class CheckpointRace {
    private CheckpointRace() {}

    /** The first commits while the second recovers, after which the second's steps are refused. */
    public static void run(Session late, Session next, TableName table) throws Exception {
        CheckpointTable checkpoints = new CheckpointTable(late, table);
        assertThat(checkpoints.recover("late").checkpoint()).isEmpty();
        checkpoints.append("late", 1, new Checkpoint(7, false, new byte[] {42}));
        FutureTask<CheckpointTable.Latest> recovered =
                new FutureTask<>(() -> new CheckpointTable(next, table).recover("late"));
        new Thread(recovered).start();
        assertThatThrownBy(() -> recovered.get(300, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
        late.commit();
        assertThat(recovered.get().checkpoint().orElseThrow().bytes()).containsExactly(42);

        Checkpoint stale = new Checkpoint(8, false, new byte[1]);
        assertThatThrownBy(() -> new CheckpointTable(next, table).append("late", 1, stale))
                .hasMessageContaining("another process");
        next.rollback();
        checkpoints.append("late", 2, stale);
        late.commit();
        checkpoints.tidy("late", 2, true);
        assertThatThrownBy(() -> new CheckpointTable(next, table).append("late", 1, stale))
                .hasMessageContaining("another process");
    }
}
