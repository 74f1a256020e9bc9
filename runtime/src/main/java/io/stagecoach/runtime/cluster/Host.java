package io.stagecoach.runtime.cluster;

import java.io.IOException;
import java.nio.ByteBuffer;

/** The runtime in one process of a cluster, for the tasks of one job. */
public interface Host {
    /** Carries a task's frames to the tasks after it. */
    interface Wires {
        /** Waits while the receiver is behind. Any thread may call it, and the frame is free again on return. */
        void send(int address, ByteBuffer frame) throws IOException;
    }

    /** One task, as the cluster drives it. */
    interface Task extends AutoCloseable {
        /** Takes the next message for the task, and does not wait for another. */
        void deliver(byte[] message);

        /** Takes the next frame, which has an array, once there is room for its rows. */
        void receive(ByteBuffer frame);

        /** Waits until the run has told the task to leave. */
        void awaitLeave() throws InterruptedException;

        /** Has the task give up, because its job is ending. It returns at once. */
        void abandon();

        /** Rolls back and releases whatever the task still holds. */
        @Override
        void close();
    }

    Task newTask(int address, Post post, Wires wires);
}
