package io.stagecoach.assembly;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.testservers.Database;
import io.stagecoach.testservers.Servers;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** {@code stagecoach copy}. */
class CopyIT extends InstalledTestBase {
    private final Database postgres = Servers.postgres().newDatabase();

    @AfterEach
    void dropDatabase() {
        postgres.close();
    }

    private static String url(Database database) {
        return database.url() + (database.url().contains("?") ? "&" : "?") + "user=" + database.user() + "&password="
                + database.password();
    }

    @Test
    void aWholeMySqlSchemaGoesToPostgresAndBack() throws Exception {
        try (Database shop = Servers.mysql().newDatabase();
                Database back = Servers.mysql().newDatabase()) {
            shop.execute(
                    "CREATE TABLE customers (id int unsigned PRIMARY KEY, name varchar(20) NOT NULL, seen timestamp(3) NULL)",
                    "CREATE TABLE `Order.Lines` (id bigint PRIMARY KEY, customer int unsigned, price decimal(9,2), photo blob,"
                            + " FOREIGN KEY (customer) REFERENCES customers (id))",
                    "CREATE TABLE `${env:HOME}` (n int)",
                    "INSERT INTO customers VALUES (4294967295, '茶 😀', '2024-01-01 10:00:00.123')",
                    "INSERT INTO `Order.Lines` VALUES (1, 4294967295, 0.10, 'bytes'), (2, NULL, NULL, '')");

            installed.command("copy", url(shop), url(postgres)).expect(0);
            installed.command("copy", url(postgres), url(back)).expect(0);

            assertThat(back.rows("SHOW TABLES")).isEqualTo(shop.rows("SHOW TABLES"));
            for (String query : List.of("SELECT * FROM customers", "SELECT * FROM `Order.Lines` ORDER BY id")) {
                assertThat(back.rows(query)).isEqualTo(shop.rows(query));
            }

            shop.execute("UPDATE customers SET name = 'changed'");
            assertThat(installed
                            .command("copy", url(shop), url(postgres))
                            .expect(2)
                            .err())
                    .contains("customers already holds rows", "--replace", "--append", "--upsert");
            installed
                    .command("copy", url(shop), url(postgres), "--tables", "customers", "--upsert")
                    .expect(0);
            assertThat(postgres.value("SELECT name FROM customers")).isEqualTo("changed");
            installed.command("copy", url(shop), url(postgres), "--replace").expect(0);
            assertThat(postgres.value("SELECT count(*) FROM \"Order.Lines\"")).isEqualTo("2");
        }
    }

    @Test
    void oneBadValueLeavesNoTableUnlessErrorsHaveAFile() throws Exception {
        try (Database shop = Servers.mysql().newDatabase()) {
            shop.execute(
                    "SET sql_mode = ''",
                    "CREATE TABLE a (n int)",
                    "CREATE TABLE b (d date)",
                    "INSERT INTO a VALUES (1)",
                    "INSERT INTO b VALUES ('2020-01-01'), ('0000-00-00')");
            postgres.execute("CREATE SCHEMA \"My.Stage\"");

            assertThat(installed
                            .command("copy", url(shop), url(postgres), "--schema", "My.Stage")
                            .expect(1)
                            .err())
                    .contains("--errors");
            assertThat(postgres.rows("SELECT 1 FROM pg_tables WHERE schemaname = 'My.Stage'"))
                    .isEmpty();

            installed
                    .command("copy", url(shop), url(postgres), "--schema", "My.Stage", "--errors", "bad.jsonl")
                    .expect(0);
            assertThat(postgres.value("SELECT d FROM \"My.Stage\".b")).isEqualTo("2020-01-01");
            assertThat(installed.read("bad.jsonl")).contains("0000-00-00").hasLineCount(1);
        }
    }

    @Test
    void csvGoesToATableAndBack() throws Exception {
        String csv = "id,note\n007,\"a,\nb\"\n2,\n3,\"\"\n";
        installed.write("notes.csv", csv);
        installed.environment.putAll(
                Map.of("STAGECOACH_TO_USER", postgres.user(), "STAGECOACH_TO_PASSWORD", postgres.password()));

        installed
                .command("copy", "notes.csv", postgres.url(), "--report", "report.json")
                .expect(0);
        installed
                .command("copy", url(postgres), "${env:HOME}.csv", "--tables", "notes")
                .expect(0);
        installed.command("copy", "notes.csv", postgres.url(), "--append").expect(0);
        installed.command("copy", url(postgres), "all/", "--format", "jsonl").expect(0);

        assertThat(installed.report().object("stages").object("to").number("written"))
                .isEqualTo(3);
        assertThat(installed.read("${env:HOME}.csv")).isEqualTo(csv);
        assertThat(installed.read("all/notes.jsonl")).hasLineCount(6);
    }

    @Test
    void messagesNameFlagsAndThoseFlagsWork() throws Exception {
        postgres.execute("CREATE TABLE kept (n int)", "CREATE TABLE other (n int)", "INSERT INTO kept VALUES (1)");
        installed.write("kept.csv", "n\n");
        String url = url(postgres);

        installed.command("copy", url, "all/", "--exclude", "oth*").expect(0);
        assertThat(installed.work.resolve("all").toFile().list()).containsExactly("kept.csv");
        assertThat(installed
                        .command("copy", "kept.csv", url, "--upsert")
                        .expect(2)
                        .err())
                .contains("--keys", "--append")
                .doesNotContain("`");
        assertThat(installed
                        .command("copy", "kept.csv", url, "--replace")
                        .expect(1)
                        .err())
                .contains("--allow-empty")
                .doesNotContain("`");
        installed.command("copy", "kept.csv", url, "--replace", "--allow-empty").expect(0);
        assertThat(postgres.value("SELECT count(*) FROM kept")).isEqualTo("0");
    }

    @Test
    void thePrintedPipelineRunsAndHoldsNoPassword() throws Exception {
        installed.write("rows.jsonl", "{\"n\": 1}\n");
        String url =
                postgres.url() + (postgres.url().contains("?") ? "&" : "?") + "password=MARKER&user=" + postgres.user();

        String printed = installed
                .command("copy", "rows.jsonl", url, "--table", "007", "--print")
                .expect(0)
                .out();

        assertThat(printed).doesNotContain("MARKER");
        installed.environment.put("STAGECOACH_TO_PASSWORD", postgres.password());
        installed.run(printed).expect(0);
        assertThat(postgres.value("SELECT n FROM \"007\"")).isEqualTo("1");
    }

    @Test
    void mistakesAreNamedWithoutThePassword() throws Exception {
        String url = "jdbc:mysql://me:MARKER@127.0.0.1/db";
        Map<List<String>, String> mistakes = Map.of(
                List.of("copy", "postgres://me:MARKER@127.0.0.1/db", "out.csv"), "start with jdbc:",
                List.of("copy", "a.csv", "b.csv", url), "does not take",
                List.of("copy", url, "out.csv"), "--tables",
                List.of("copy", url, "out/", "--user", "me", "--password=MARKER"), "STAGECOACH_FROM_USER",
                List.of("copy", url, url), "are the same");
        for (Map.Entry<List<String>, String> mistake : mistakes.entrySet()) {
            assertThat(installed
                            .command(mistake.getKey().toArray(String[]::new))
                            .expect(2)
                            .err())
                    .contains(mistake.getValue())
                    .doesNotContain("MARKER");
        }
    }

    @Test
    void aListComesBackFromCsvAndALateFieldGetsAColumn() throws Exception {
        postgres.execute("CREATE TABLE tagged (id int, tags text[])");
        installed.write("lists.jsonl", "{\"id\": 1, \"tags\": [\"a\", null, \"b \\\"c\\\"\"]}\n");
        installed
                .run("stages: [{type: file-source, path: lists.jsonl}, {type: file-target, path: tagged.csv}]")
                .expect(0);
        installed.command("copy", "tagged.csv", url(postgres)).expect(0);
        assertThat(postgres.value("SELECT array_to_string(tags, '|', '-') FROM tagged"))
                .isEqualTo("a|-|b \"c\"");

        installed.write("sparse.jsonl", "{\"id\": 1}\n".repeat(20_000) + "{\"id\": 2, \"coupon\": \"A\"}\n");
        installed.command("copy", "sparse.jsonl", url(postgres)).expect(0);
        assertThat(postgres.value("SELECT count(*) || '/' || count(coupon) FROM sparse"))
                .isEqualTo("20001/1");
    }
}
