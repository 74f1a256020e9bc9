package io.stagecoach.jdbc.postgres;

import io.stagecoach.api.Conversion;
import io.stagecoach.jdbc.dialect.RowStatement;
import io.stagecoach.jdbc.dialect.RowStatements;
import io.stagecoach.jdbc.dialect.Rows;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.StatementSink;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableColumn;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Binds each value as text, which the server reads as the type of its column. */
public final class PostgresStatements extends StatementSink {
    private static final int IDENTITY_VERSION = 10;

    private final Conversion conversion;
    private final boolean writesInWith;
    private @Nullable Rows given;
    private @Nullable Rows spelled;

    /** @param writesInWith whether an INSERT may have an UPDATE in its WITH clause */
    public PostgresStatements(
            Session session, Table table, List<String> keys, Conversion conversion, boolean writesInWith) {
        super(session, table, keys);
        this.conversion = conversion;
        this.writesInWith = writesInWith;
    }

    /** The clause that lets an INSERT give an identity column its value, as COPY does. */
    public static String overriding(Session session) throws SQLException {
        return session.connection().getMetaData().getDatabaseMajorVersion() >= IDENTITY_VERSION
                ? " OVERRIDING SYSTEM VALUE"
                : "";
    }

    /** A search for a bad row sends parts of the same rows many times. */
    @Override
    @SuppressWarnings("ReferenceEquality")
    public Rows toBind(Rows rows) {
        if (spelled == null || rows != given) {
            given = rows;
            Rows decoded = rows.encoded() == null
                    ? rows
                    : Rows.of(rows.columns(), rows.encoded().decode(), rows.size());
            spelled = new Rows(
                    rows.columns(),
                    List.of(TextValues.of(decoded, conversion)),
                    null,
                    rows.operations(),
                    rows.first(),
                    rows.size());
        }
        return spelled;
    }

    @Override
    public void bind(PreparedStatement statement, int place, TableColumn column, @Nullable Object value)
            throws SQLException {
        statement.setObject(place, value, Types.OTHER);
    }

    @Override
    public String typed(TableColumn column) {
        return "CAST(? AS " + column.declared() + ")";
    }

    @Override
    protected RowStatements.InsertHead insertHead() throws SQLException {
        return new RowStatements.InsertHead("DEFAULT VALUES", overriding(session));
    }

    @Override
    protected Optional<RowStatement> upsert(RowStatements shape, boolean alone) throws SQLException {
        if (!writesInWith || table.has(Table.Trait.INSERT_ONLY)) {
            return Optional.empty();
        }
        return Optional.of(new RowStatement("WITH updated AS (", List.of())
                .then(shape.update())
                .then(" RETURNING 1) ")
                .then(shape.insertSelected(insertHead()))
                .then(" WHERE NOT EXISTS (SELECT 1 FROM updated)"));
    }
}
