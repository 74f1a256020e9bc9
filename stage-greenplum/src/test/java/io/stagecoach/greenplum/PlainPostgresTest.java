package io.stagecoach.greenplum;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.jdbc.Runs;
import io.stagecoach.jdbc.TestDatabase;
import io.stagecoach.testservers.Servers;
import org.junit.jupiter.api.Test;

class PlainPostgresTest extends Runs {
    @Test
    void greenplumStagesAndTheVendorsUrlWorkOnPostgres() {
        TestDatabase db = TestDatabase.on(Servers.postgres());
        try {
            db.execute("CREATE TABLE a (id int PRIMARY KEY)", "CREATE TABLE b (id int)", "INSERT INTO a VALUES (1)");
            String url = db.url()
                    .replaceFirst("jdbc:postgresql://([^/]*)/([^?]*).*", "jdbc:pivotal:greenplum://$1;DatabaseName=$2");
            settings.put("commitEvery", "1s");
            succeed(
                    db.source("type", "greenplum-source", "table", "a"),
                    db.target("b", "type", "greenplum-target", "url", url));
            assertThat(db.rows("SELECT id, ends_run FROM b, stagecoach_checkpoints_v1"))
                    .containsExactly("1|1");
        } finally {
            db.drop().run();
        }
    }

    @Test
    void segmentsOptionsAreRefusedWhereThereAreNone() {
        TestDatabase db = TestDatabase.on(Servers.postgres());
        try {
            db.execute("CREATE TABLE a (id int)");
            assertThat(problem(given("id", 1), db.target("a", "load", "gpfdist")))
                    .contains("needs `listen`");
            assertThat(problem(given("id", 1), db.target("a", "load", "gpfdist", "listen", "127.0.0.1")))
                    .contains("only on Greenplum");
            assertThat(problem(db.source("table", "a", "read", "segments"), db.target("a")))
                    .contains("only on Greenplum 7");
        } finally {
            db.drop().run();
        }
    }

    @Test
    void vendorsUrlKeepsItsCredentialsAndEncryption() {
        assertThat(new GreenplumDialect()
                        .translate("jdbc:pivotal:greenplum://h:5432;databaseName=d w;User=u;Password=a&b;"
                                + "EncryptionMethod=SSL;ValidateServerCertificate=false"))
                .isEqualTo("jdbc:postgresql://h:5432/d+w?user=u&password=a%26b&sslmode=require");
    }
}
