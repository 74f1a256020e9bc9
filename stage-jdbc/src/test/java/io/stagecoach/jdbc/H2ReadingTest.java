package io.stagecoach.jdbc;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;

class H2ReadingTest extends IncrementalSuite {
    @Override
    protected TestDatabase newDatabase() throws IOException, SQLException {
        return servedFrom(folder);
    }

    /** The test and the stage each load the driver, so the test keeps the file open and serves it to the stage. */
    static TestDatabase servedFrom(Path folder) throws IOException, SQLException {
        System.setProperty("h2.bindAddress", "127.0.0.1");
        TestDatabase file = TestDatabase.embedded(
                "jdbc:h2:" + folder.resolve("h2") + ";AUTO_SERVER=TRUE;DB_CLOSE_DELAY=-1", "h2.jar");
        file.opener().open().close();
        return new TestDatabase(file.url(), "", "", file.opener(), () -> file.execute("SHUTDOWN"));
    }
}
