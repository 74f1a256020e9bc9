package io.stagecoach.stage.script.janino;

import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Row;
import io.stagecoach.stage.script.RowScript;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The class that a short body is compiled into. Its fields are the variables that the body sees beside {@code row}. */
@SuppressWarnings("NullAway.Init")
public abstract class Statements {
    protected final Map<String, @Nullable Object> state = new LinkedHashMap<>();
    protected BatchMaker out;
    protected Map<String, String> params;
    protected System.Logger log;

    protected abstract void apply(Row row) throws Exception;

    RowScript start(RowScript.Setting setting) {
        out = setting.out();
        params = setting.params();
        log = setting.context().logger();
        return new RowScript() {
            @Override
            public void run(Row row) throws Exception {
                apply(row);
            }

            @Override
            public Map<String, @Nullable Object> state() {
                return state;
            }

            @Override
            public void restore(Map<String, @Nullable Object> saved) {
                state.putAll(saved);
            }
        };
    }
}
