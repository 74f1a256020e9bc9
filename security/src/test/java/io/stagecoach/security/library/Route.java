package io.stagecoach.security.library;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;

/** The ways in which a library gets its work run. */
public enum Route {
    DIRECTLY,
    THREAD,
    POOL,
    COMMON_POOL;

    Object run(Callable<Object> work) throws Exception {
        FutureTask<Object> task = new FutureTask<>(work);
        switch (this) {
            case DIRECTLY -> task.run();
            case THREAD -> new Thread(task).start();
            case POOL -> {
                ExecutorService pool = Executors.newSingleThreadExecutor();
                pool.execute(task);
                pool.shutdown();
            }
            case COMMON_POOL -> ForkJoinPool.commonPool().execute(task);
        }
        return task.get();
    }
}
