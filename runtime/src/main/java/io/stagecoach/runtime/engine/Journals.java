package io.stagecoach.runtime.engine;

import io.stagecoach.api.Batch;
import io.stagecoach.runtime.state.Journal;
import io.stagecoach.runtime.state.PipelineState;

/** Where writers put the rows that another group's commit decides on. */
interface Journals {
    /** The rows of one group for one commit; for one thread. */
    interface Open {
        void add(String writer, Batch batch);

        /** Makes the rows survive a power cut. */
        void sync();

        void close();
    }

    Open open(long sequence, String group);

    /** Those of the state folder. */
    static Journals in(PipelineState state) {
        return (sequence, group) -> {
            Journal journal = state.newJournal(sequence, group);
            return new Open() {
                @Override
                public void add(String writer, Batch batch) {
                    journal.add(writer, batch);
                }

                @Override
                public void sync() {
                    journal.sync();
                }

                @Override
                public void close() {
                    journal.close();
                }
            };
        };
    }
}
