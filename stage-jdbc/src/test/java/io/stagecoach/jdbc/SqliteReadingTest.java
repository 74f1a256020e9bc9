package io.stagecoach.jdbc;

import java.io.IOException;

class SqliteReadingTest extends ReadingSuite {
    @Override
    protected TestDatabase newDatabase() throws IOException {
        return TestDatabase.embedded("jdbc:sqlite:" + folder.resolve("sqlite"), "sqlite-jdbc.jar");
    }
}
