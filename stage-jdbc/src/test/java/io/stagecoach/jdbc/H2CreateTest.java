package io.stagecoach.jdbc;

import java.io.IOException;

class H2CreateTest extends CreateSuite {
    @Override
    protected TestDatabase newDatabase() throws IOException {
        return TestDatabase.embedded("jdbc:h2:" + folder.resolve("h2"), "h2.jar");
    }
}
