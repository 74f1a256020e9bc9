package io.stagecoach.jdbc;

import io.stagecoach.testservers.Servers;

class PostgresReadingTest extends ReadingSuite {
    @Override
    protected TestDatabase newDatabase() {
        return TestDatabase.on(Servers.postgres());
    }
}
