package io.stagecoach.stage.script.kettle;

/** The type of an argument that a script only passes along. */
public interface StepMetaInterface {}
