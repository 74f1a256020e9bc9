package io.stagecoach.jdbc;

import java.io.IOException;

class SqliteReadingTest extends IncrementalSuite {
    @Override
    protected TestDatabase newDatabase() throws IOException {
        return TestDatabase.embedded("jdbc:sqlite:" + folder.resolve("sqlite"), "sqlite-jdbc.jar");
    }

    @Override
    protected boolean hasDateTypes() {
        return false;
    }

    @Override
    protected boolean hasConcurrentWriters() {
        return false;
    }
}
