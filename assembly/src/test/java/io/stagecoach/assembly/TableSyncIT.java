package io.stagecoach.assembly;

import static io.stagecoach.assembly.Installation.example;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.testservers.Database;
import io.stagecoach.testservers.Servers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The example in which {@code diff} and {@code set-operation} bring a table in line with its source. */
class TableSyncIT extends InstalledTestBase {
    private static final String ROWS = "select id, name, credit from customers order by id";

    @Test
    void rowsThatAFileStillHasAreNeverDeleted() throws Exception {
        try (Database database = Servers.postgres().newDatabase()) {
            database.execute(
                    "create table codes (code char(4), at timestamp(0), v int, primary key (code, at))",
                    "insert into codes values ('ab', '2024-01-01 10:00', 1), ('cd', '2024-01-01 11:00', 2)");
            String sync = """
                    stages:
                      - {id: old, type: jdbc-source, %1$s, table: codes}
                      - {id: file, type: file-source, path: codes.csv}
                      - {id: diff, type: diff, with: old, keys: [code, at], memoryLimit: 1}
                      - {type: set-operation, field: flag}
                      - {id: out, type: jdbc-target, %1$s, table: codes}
                      - {type: file-target, input: file.errors, path: bad.jsonl}
                    """.formatted(Installation.login(database));

            installed.write("codes.csv", "code,at,v\nab,2024-01-01 10:00:00,1\ncd,2024-01-01 11:00:00.25,3\n");
            assertThat(installed.run(sync).expect(0).err()).containsPattern("out +2 +2 +0");
            installed.write("codes.csv", "code,at,v\nab,2024-01-01 10:00:00,1\ncd,2024-01-01 11:00:00,4,extra\n");
            assertThat(installed.run(sync).expect(1).err()).contains("the input lost 1 row");

            assertThat(database.value("select string_agg(code::text || v, ',' order by code) from codes"))
                    .isEqualTo("ab1,cd3");
            assertThat(installed
                            .run("""
                    stages:
                      - {type: jdbc-source, %s, table: codes}
                      - {type: filter, where: code = 'ab'}
                      - {type: file-target, path: '-', format: jsonl}
                    """.formatted(Installation.login(database)))
                            .expect(0)
                            .out())
                    .hasLineCount(1);
        }
    }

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
