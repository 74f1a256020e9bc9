package io.stagecoach.assembly;

import static io.stagecoach.assembly.Installation.example;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.testservers.Database;
import io.stagecoach.testservers.Servers;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The example in which {@code diff} and {@code set-operation} bring a table in line with its source. */
class TableSyncIT extends InstalledTestBase {
    private static final String ROWS = "select id, name, credit from customers order by id";

    @ParameterizedTest
    @ValueSource(strings = {"postgres", "greenplum"})
    void onlyTheRowsThatDifferAreWritten(String server) throws Exception {
        try (Database warehouse =
                        (server.equals("greenplum") ? Servers.greenplum() : Servers.postgres()).newDatabase();
                Database shop = Servers.postgres().newDatabase()) {
            shop.execute(
                    "create table customers (id int primary key, name varchar(20), credit numeric(8,2))",
                    "insert into customers values (1, '小明', 1.5), (2, null, null), (3, 'changed', null), (4, 'new', 4)");
            warehouse.execute(
                    "create table customers (id bigint primary key, name text, credit numeric)",
                    "insert into customers values (1, '小明', 1.50), (2, null, null), (3, 'old', 3), (5, 'gone', 5)");
            String untouched = "select xmin from customers where id < 3 order by id";
            var versions = warehouse.rows(untouched);
            installed.environment.put("SHOP_PASSWORD", shop.password());
            installed.environment.put("WAREHOUSE_PASSWORD", warehouse.password());

            installed
                    .command(
                            "run",
                            example("table-sync/sync.yaml").toString(),
                            "-p",
                            "shop=" + shop.url(),
                            "-p",
                            "shopUser=" + shop.user(),
                            "-p",
                            "warehouse=" + warehouse.url(),
                            "-p",
                            "warehouseUser=" + warehouse.user())
                    .expect(0);

            assertThat(warehouse.rows(ROWS)).isEqualTo(shop.rows(ROWS));
            assertThat(warehouse.rows(untouched)).isEqualTo(versions);
        }
    }
}
