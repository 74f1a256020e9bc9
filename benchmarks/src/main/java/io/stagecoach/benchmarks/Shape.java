package io.stagecoach.benchmarks;

/** One case of {@link Shapes}. The commands are for {@link Trials#shell}. */
record Shape(String title, String floor, String stagecoach, Check check) {}
