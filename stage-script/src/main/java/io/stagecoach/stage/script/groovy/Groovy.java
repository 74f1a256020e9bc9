package io.stagecoach.stage.script.groovy;

import io.stagecoach.api.Context;
import io.stagecoach.api.Stage;
import io.stagecoach.stage.script.FieldReads;
import io.stagecoach.stage.script.RowScript;
import io.stagecoach.stage.script.RowScriptStage;
import io.stagecoach.stage.script.ScriptText;

/** Runs a Groovy script on each row, over `row` and `out`. */
@Stage(name = "groovy")
public final class Groovy extends RowScriptStage {
    public Groovy(Config config, Context context) {
        super(config, context);
    }

    @Override
    protected RowScript.Compiled compile(ScriptText text, FieldReads reads) {
        return GroovyScript.compile(text, reads);
    }
}
