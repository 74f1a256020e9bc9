package io.stagecoach.stage.transform.relational.group;

import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;

/** Works out one aggregate for groups that are numbered from 0. */
interface Accumulator {
    /** Makes room for so many groups in all. */
    void grow(int groups);

    /** Takes a range of rows, given the group of each. */
    void add(Column values, int[] groups, int from, int to);

    /** Adds a group's result. Groups are asked for in ascending order, once all their rows are in. */
    void write(int group, ColumnBuilder out);

    /** About how much memory it takes, beside what it has reserved itself. */
    long byteSize();

    default void close() {}
}
