package io.stagecoach.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.testservers.Server;
import io.stagecoach.testservers.Servers;
import io.stagecoach.testservers.Shutdown;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class MySqlDeliveryTest extends DeliverySuite {
    @Override
    protected TestDatabase newDatabase() {
        return TestDatabase.on(Servers.mysql());
    }

    @Override
    protected String newRole() {
        String role = "loader_" + UUID.randomUUID().toString().substring(0, 8);
        db.execute("CREATE USER " + role + " IDENTIFIED BY 'secret-word'");
        return role;
    }

    @Override
    protected void dropRole(String role) {
        db.execute("DROP USER " + role);
    }

    @Override
    protected String recreatedCode() {
        return "target-emptied";
    }

    @Test
    void serverThatRefusesConnectionsForAWhileIsWaitedFor() {
        try (Server server = Servers.restartableMysql()) {
            TestDatabase own = TestDatabase.on(server);
            own.execute("CREATE TABLE outlasting (id int)");
            AtomicReference<CompletableFuture<Void>> restart = new AtomicReference<>();
            Map<String, Object> source = GivenRows.of(number -> {
                if (number == 5 && restart.get() == null) {
                    restart.set(CompletableFuture.runAsync(() -> server.restart(Shutdown.CLEAN)));
                }
                LockSupport.parkNanos(number < 5 || restart.get().isDone() ? 0 : 100_000_000);
                return number < 1000 ? GivenRows.batch("id", number) : null;
            });
            settings.put("commitEvery", "50ms");
            succeed(source, own.target("outlasting"));
            restart.get().join();
            assertThat(own.rows("SELECT count(*), count(DISTINCT id) FROM outlasting"))
                    .containsExactly("1000|1000");
        }
    }
}
