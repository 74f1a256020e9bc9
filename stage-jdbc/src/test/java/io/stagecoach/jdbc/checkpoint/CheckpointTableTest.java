package io.stagecoach.jdbc.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.jdbc.TestDatabase;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.TableName;
import io.stagecoach.testservers.Servers;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class CheckpointTableTest {
    @Test
    void recoveryWaitsForACommitThatRefusesItsStepBeforeItCanBeSeen() throws SQLException {

        TestDatabase db = TestDatabase.on(Servers.postgres());
        try (Session session = db.session()) {
            db.execute("CREATE SCHEMA lagging");
            CheckpointTable checkpoints = new CheckpointTable(session, new TableName("lagging", "t"));
            checkpoints.recover("key");
            db.execute(
                    "CREATE SEQUENCE lagging.tries",
                    "CREATE FUNCTION lagging.refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN"
                            + " IF nextval('lagging.tries') < 4 THEN RAISE unique_violation; END IF; RETURN NEW; END $$",
                    "CREATE TRIGGER refuse BEFORE INSERT ON lagging." + CheckpointTable.NAME
                            + " FOR EACH ROW EXECUTE PROCEDURE lagging.refuse()");
            assertThat(checkpoints.recover("key").step()).isZero();
        } finally {
            db.drop().run();
        }
    }
}
