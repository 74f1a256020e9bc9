package io.stagecoach.stage.script;

import io.stagecoach.api.Context;
import io.stagecoach.api.Field;
import io.stagecoach.api.Row;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A compiled script that is run a row at a time, for one instance of a stage. */
public interface RowScript {
    /**
     * What a script is given.
     *
     * @param fields those that the pipeline declares
     */
    record Setting(PendingRows out, Context context, Limits limits, Map<String, String> params, List<Field> fields) {}

    /** A script that has compiled. Nothing of it runs until it is started, which happens once at most. */
    interface Compiled {
        RowScript start(Setting setting) throws Exception;
    }

    void run(Row row) throws Exception;

    /** Called after the last row. */
    default void finish() throws Exception {}

    default void close() throws Exception {}

    /** All that the script carries from row to row, by name. */
    Map<String, @Nullable Object> state() throws Exception;

    void restore(Map<String, @Nullable Object> state) throws Exception;
}
