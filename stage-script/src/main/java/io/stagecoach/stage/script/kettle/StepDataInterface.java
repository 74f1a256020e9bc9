package io.stagecoach.stage.script.kettle;

/** The layouts of a step's rows. */
public final class StepDataInterface {
    public final RowMetaInterface inputRowMeta;
    public final RowMetaInterface outputRowMeta;

    StepDataInterface(RowMetaInterface input, RowMetaInterface output) {
        inputRowMeta = input;
        outputRowMeta = output;
    }
}
