package io.stagecoach.greenplum;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.jdbc.TestDatabase;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** Holds {@code load: gpfdist} to all that COPY is held to. */
class GpfdistSuitesTest {
    @Nested
    class Writing extends GreenplumTest {
        @Override
        protected TestDatabase newDatabase() {
            return Greenplums.loadedByGpfdist();
        }

        @Override
        protected String roleThatOnlyInserts(String table) {
            return Greenplums.withExternalTables(db, super.roleThatOnlyInserts(table));
        }

        /** A constraint sees the row on another segment than the one that read its line. */
        @Test
        @Override
        protected void loadOfVeryManyWindowsStillFindsABadRowAndSaysWhereItCameFrom() {
            db.execute("CREATE TABLE long_load (id int CHECK (id <> 820))");
            assertThat(fail(paddedRows(), db.target("long_load", "newFields", "ignore")))
                    .contains("violates check constraint", "The row is (820)");
        }

        @Test
        @Override
        protected void roleThatCannotMakeTemporaryTablesStillChangesRows() {
            db.execute("CREATE TABLE bare (id int)");
            String role = roleThatOnlyInserts("bare");
            String name = db.rows("SELECT current_database()").get(0);
            db.execute("REVOKE TEMPORARY ON DATABASE " + name + " FROM PUBLIC");
            try {
                assertThat(problem(given("id", 1), db.target("bare", "user", role, "password", "secret-word")))
                        .contains("GRANT TEMPORARY ON DATABASE " + name + " TO " + role);
            } finally {
                db.execute(
                        "GRANT TEMPORARY ON DATABASE " + name + " TO PUBLIC", "DROP TABLE bare", "DROP USER " + role);
            }
        }
    }

    @Nested
    class Creating extends GreenplumCreateTest {
        @Override
        protected TestDatabase newDatabase() {
            return Greenplums.loadedByGpfdist();
        }
    }

    @Nested
    class Delivering extends GreenplumDeliveryTest {
        @Override
        protected TestDatabase newDatabase() {
            return Greenplums.loadedByGpfdist();
        }

        @Override
        protected String newRole() {
            return Greenplums.withExternalTables(db, super.newRole());
        }
    }
}
