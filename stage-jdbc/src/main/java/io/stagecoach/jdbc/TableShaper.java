package io.stagecoach.jdbc;

import io.stagecoach.api.Context;
import io.stagecoach.api.Schema;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Table;
import java.sql.SQLException;

/** Finds the table that a load writes. */
final class TableShaper {
    private final Session session;
    private final Intake intake;
    private final Context context;

    TableShaper(Session session, Intake intake, Context context) {
        this.session = session;
        this.intake = intake;
        this.context = context;
    }

    /** The table as the load will meet it, once its fields are known to fit. It changes nothing. */
    Table check() throws SQLException {
        Table table = open();
        Schema fields = intake.load().dataset().schema();
        if (fields.isKnown()) {
            intake.mapping(fields, table).checkTypes(session.dialect(), context.conversion());
        }
        intake.check(table);
        return table;
    }

    /** The table, in the load's transaction and after `before`. */
    Table open() throws SQLException {
        return TableFinder.find(
                session, intake.config().table(), intake.load().dataset().name());
    }
}
