package io.stagecoach.greenplum;

import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.postgres.PostgresReading;
import java.sql.SQLException;

/** Reading from Greenplum. */
final class GreenplumReading extends PostgresReading {
    private static final int POSTGRES_OF_GREENPLUM_7 = 12;

    GreenplumReading(Session session) {
        super(session);
    }

    /** Version 6 files external tables among the ordinary ones. */
    @Override
    protected String isBaseTable() throws SQLException {
        return session.connection().getMetaData().getDatabaseMajorVersion() < POSTGRES_OF_GREENPLUM_7
                ? "c.relkind = 'r' AND c.relstorage <> 'x'"
                : super.isBaseTable();
    }
}
