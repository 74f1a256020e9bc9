package io.stagecoach.testservers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.Named.named;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.opentest4j.TestAbortedException;

class ServersTest {
    static Stream<Named<Server>> shared() {
        return Stream.of(named("PostgreSQL", Servers.postgres()), named("MySQL", Servers.mysql()));
    }

    @ParameterizedTest
    @MethodSource("shared")
    void databasesAreSeparateAndKeepUnicodeAndNull(Server server) {
        try (Database first = server.newDatabase();
                Database second = server.newDatabase()) {
            first.execute("CREATE TABLE notes (a text, b text)", "INSERT INTO notes VALUES ('é🐎', NULL)");
            second.execute("CREATE TABLE notes (a text)");

            assertThat(first.rows("SELECT * FROM notes")).isEqualTo(List.of(Arrays.asList("é🐎", null)));
            assertThat(second.value("SELECT count(*) FROM notes")).isEqualTo("0");
            assertThatThrownBy(() -> second.value("SELECT a FROM notes")).hasMessageContaining("Expected one value");
        }
    }

    @ParameterizedTest
    @MethodSource("shared")
    void closeDropsADatabaseWithAnOpenTransaction(Server server) throws SQLException {
        Database database = server.newDatabase();
        database.execute("CREATE TABLE numbers (n int)");
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.execute("INSERT INTO numbers VALUES (1)");
            database.close();
        }
        assertThatThrownBy(database::connect).hasMessageContaining(database.name());
    }

    @ParameterizedTest
    @MethodSource("shared")
    void aWrongPasswordIsRefused(Server server) {
        try (Database database = server.newDatabase()) {
            Engine engine = database.url().startsWith("jdbc:mysql://") ? Engine.MYSQL : Engine.POSTGRES;
            assertThatThrownBy(() -> engine.connect(database.url(), database.user(), "wrong"))
                    .isInstanceOfSatisfying(
                            SQLException.class, e -> assertThat(e.getSQLState()).startsWith("28"));
        }
    }

    @Test
    void aPrivateServerIsDurableOnRequest() {
        try (Server server = Servers.startPostgres(Durability.DEFAULT)) {
            assertThat(server.newDatabase().value("SHOW fsync")).isEqualTo("on");
        }
    }

    @Test
    void embeddedPostgresLeavesNothingBehind() {
        assertCloseStopsAndDeletes(Servers.embeddedPostgres(), "SHOW data_directory");
    }

    @Test
    @EnabledIfSystemProperty(
            named = "stagecoach.test.embeddedMariadb",
            matches = "true",
            disabledReason = "Unpacks 350 MB; run it with -Dstagecoach.test.embeddedMariadb=true")
    void embeddedMariadbLeavesNothingBehind() {
        assertCloseStopsAndDeletes(LocalMysql.embedded(Durability.NO_FSYNC), "SELECT @@datadir");
    }

    @Test
    void aFailedStartSaysWhy() {
        assertThatThrownBy(() -> Workspace.start(workspace -> {
                    workspace.run(List.of(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "--bad"));
                    throw new AssertionError("The program should have failed");
                }))
                .hasMessageContainingAll("didn't start", "Unrecognized option: --bad");
    }

    @Test
    void greenplumWithoutItsVariableAbortsTheTest() {
        assumeTrue(System.getenv("STAGECOACH_TEST_GREENPLUM_URL") == null);
        assertThatThrownBy(Servers::greenplum)
                .isInstanceOf(TestAbortedException.class)
                .hasMessageContaining("STAGECOACH_TEST_GREENPLUM_URL");
    }

    private static void assertCloseStopsAndDeletes(Server server, String dataDirectoryQuery) {
        Database database = server.newDatabase();
        Path data = Path.of(database.value(dataDirectoryQuery));
        assertThat(data).isDirectory();

        server.close();

        assertThat(data.getParent()).doesNotExist();
        assertThatThrownBy(database::connect).isInstanceOf(SQLException.class);
    }
}
