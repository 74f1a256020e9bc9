package io.stagecoach.jdbc;

import io.stagecoach.testservers.Servers;

class MySqlReadingTest extends ReadingSuite {
    @Override
    protected TestDatabase newDatabase() {
        return TestDatabase.on(Servers.mysql());
    }
}
