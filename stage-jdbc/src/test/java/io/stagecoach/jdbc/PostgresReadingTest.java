package io.stagecoach.jdbc;

import io.stagecoach.testservers.Servers;

class PostgresReadingTest extends PostgresReadingSuite {
    @Override
    protected TestDatabase newDatabase() {
        return TestDatabase.on(Servers.postgres());
    }
}
