package io.stagecoach.jdbc;

import java.io.IOException;

class SqliteCreateTest extends CreateSuite {
    @Override
    protected TestDatabase newDatabase() throws IOException {
        TestDatabase database = TestDatabase.embedded("jdbc:sqlite:" + folder.resolve("sqlite"), "sqlite-jdbc.jar");
        // Without this, a table can't be read while another is written.
        database.execute("PRAGMA journal_mode = WAL");
        return database;
    }
}
