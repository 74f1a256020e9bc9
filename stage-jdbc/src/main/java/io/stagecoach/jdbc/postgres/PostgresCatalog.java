package io.stagecoach.jdbc.postgres;

import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.jdbc.dialect.Catalog;
import io.stagecoach.jdbc.dialect.Declaration;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableColumn;
import io.stagecoach.jdbc.dialect.TableName;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.BaseStatement;
import org.postgresql.core.Query;
import org.postgresql.core.QueryExecutor;
import org.postgresql.core.ResultCursor;
import org.postgresql.core.ResultHandlerBase;
import org.postgresql.core.Tuple;

/** Reads {@code pg_catalog}; a table takes one round trip. */
public class PostgresCatalog implements Catalog {
    private static final String READABLE = "c.relkind IN ('r', 'p', 'v', 'm', 'f')";
    static final int ROW_SECURITY_VERSION = 90500;
    private static final int IDENTITY_VERSION = 100000;
    private static final int GENERATED_VERSION = 120000;

    /**
     * The driver reads nothing while it sends a COPY, and INFO can't be turned off: it would stall both ends. A trigger
     * that runs before each insert (type 7) may call any function.
     */
    private static final String TRIGGER_TALKS = "c.relhastriggers"
            + " AND EXISTS (SELECT 1 FROM pg_catalog.pg_trigger WHERE tgrelid = c.oid AND tgtype & 7 = 7)"
            + " AND EXISTS (SELECT 1 FROM pg_catalog.pg_proc WHERE prosrc ~* 'raise\\s+info')";

    private final Session session;
    private final Set<String> openSchemas = new HashSet<>();

    public PostgresCatalog(Session session) {
        this.session = session;
    }

    @Override
    public final Optional<Table> find(TableName name) throws SQLException {
        Sql condition = name.schema().isEmpty()
                ? Sql.of("c.relname = ?::name AND pg_catalog.pg_table_is_visible(c.oid)", name.name())
                : Sql.of("c.relname = ?::name AND n.nspname = ?::name", name.name(), name.schema());
        return where(condition).values().stream().findFirst();
    }

    @Override
    public final Map<TableName, Table> findAll(List<TableName> names) throws SQLException {
        Map<TableName, Table> found = where(Sql.of(
                "n.nspname = ANY (?::name[]) AND c.relname = ANY (?::name[])",
                names.stream().map(TableName::schema).distinct().toArray(String[]::new),
                names.stream().map(TableName::name).toArray(String[]::new)));
        found.keySet().retainAll(Set.copyOf(names));
        return found;
    }

    private Map<TableName, Table> where(Sql condition) throws SQLException {
        int version = executor().getServerVersionNum();
        String query = "SELECT n.nspname, c.reltuples, c.relhastriggers,"
                + " EXISTS (SELECT 1 FROM pg_catalog.pg_constraint WHERE conrelid = c.oid AND confrelid = c.oid),"
                + " c.relkind = 'v' OR c.relhasrules OR " + TRIGGER_TALKS
                + (version >= ROW_SECURITY_VERSION ? " OR pg_catalog.row_security_active(c.oid)" : "")
                + ", a.attname, pg_catalog.format_type(a.atttypid, a.atttypmod),"
                + " a.atttypid, a.atttypmod, a.attnotnull,"
                + " a.atthasdef OR t.typdefaultbin IS NOT NULL OR c.relkind IN ('v', 'f')"
                + (version >= IDENTITY_VERSION ? " OR a.attidentity <> ''" : "")
                + (version >= GENERATED_VERSION ? ", a.attgenerated <> ''" : ", false")
                + ", a.attnum,"
                + " (SELECT conkey::text FROM pg_catalog.pg_constraint WHERE conrelid = c.oid AND contype = 'p')"
                + ", (SELECT t.typname FROM pg_catalog.pg_namespace WHERE oid = t.typnamespace"
                + " AND nspname = 'pg_catalog') AS built_in, "
                + TypeReader.collation("a.attcollation", "t.typcollation") + " AS own_collation, c.relname"
                + " FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace"
                + " JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped"
                + " JOIN pg_catalog.pg_type t ON t.oid = a.atttypid"
                + " WHERE " + READABLE + " AND ";
        Map<TableName, Table> found = new HashMap<>();
        try (PreparedStatement statement =
                session.prepare(Sql.of(query).then(condition).then(Sql.of(" ORDER BY c.oid, a.attnum")))) {
            // Outside a transaction this starts none, whose end would take another round trip.
            statement.unwrap(BaseStatement.class).executeWithFlags(QueryExecutor.QUERY_SUPPRESS_BEGIN);
            ResultSet rows = statement.getResultSet();
            rows.next();
            while (rows.getRow() > 0) {
                Table table = table(rows.getString("relname"), rows);
                found.put(table.name(), table);
            }
        }
        return found;
    }

    /** Reads the rows of one table, and moves to the first of the next. */
    private Table table(String name, ResultSet rows) throws SQLException {
        TableName found = new TableName(rows.getString(1), name);
        long estimate = (long) rows.getDouble(2);
        Set<Table.Trait> traits = new HashSet<>();
        List<Table.Trait> flags = List.of(Table.Trait.TRIGGERS, Table.Trait.SELF_REFERENCE, Table.Trait.INSERT_ONLY);
        for (int flag = 0; flag < flags.size(); flag++) {
            if (rows.getBoolean(3 + flag)) {
                traits.add(flags.get(flag));
            }
        }
        String keyNumbers = rows.getString(14);
        List<TableColumn> columns = new ArrayList<>();
        Map<String, String> namesByNumber = new HashMap<>();
        TypeReader types = new TypeReader(session);
        do {
            String declared = rows.getString(7);
            String builtIn = rows.getString("built_in");
            TypeReader.Described described = builtIn == null
                    ? types.describe(rows.getLong(8), rows.getInt(9))
                    : types.builtIn(rows.getLong(8), rows.getInt(9), builtIn, declared);
            columns.add(new TableColumn(
                    rows.getString(6),
                    declared,
                    described.type(),
                    !rows.getBoolean(10),
                    TableColumn.Filling.of(rows.getBoolean(12), false, rows.getBoolean(11)),
                    described
                            .with(Declaration.COLLATION, rows.getString("own_collation"))
                            .declaration()));
            namesByNumber.put(rows.getString(13), rows.getString(6));
        } while (rows.next() && found.equals(new TableName(rows.getString(1), rows.getString("relname"))));
        List<String> key = new ArrayList<>();
        if (keyNumbers != null) {
            for (String number :
                    keyNumbers.substring(1, keyNumbers.length() - 1).split(",", -1)) {
                key.add(namesByNumber.get(number));
            }
        }
        return new Table(found, columns, key, estimate, traits);
    }

    @Override
    public final List<TableName> tables() throws SQLException {
        return session.query(
                Sql.of("SELECT n.nspname, c.relname FROM pg_catalog.pg_class c"
                        + " JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace WHERE " + READABLE
                        + " AND n.nspname !~ '^(pg_|information_schema$)' ORDER BY 1, 2"),
                row -> new TableName(row.getString(1), row.getString(2)));
    }

    @Override
    public final Optional<String> identity(TableName name) throws SQLException {
        Sql query = Sql.of(
                "SELECT c.oid FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace"
                        + " WHERE n.nspname = ?::name AND c.relname = ?::name AND c.relkind IN ('r', 'p')",
                name.schema(),
                name.name());
        return session.query(query, row -> row.getString(1)).stream().findFirst();
    }

    /** Any role sees the sizes of a table and its partitions. Deleted rows take room until they are vacuumed. */
    @Override
    public final boolean isSurelyEmpty(TableName name) throws SQLException {
        Sql query = Sql.of(
                "WITH RECURSIVE family (member) AS (SELECT ?::regclass::oid UNION ALL"
                        + " SELECT inhrelid FROM pg_catalog.pg_inherits, family WHERE inhparent = member)"
                        + " SELECT c.relkind IN ('r', 'p') AND pg_catalog.pg_relation_size(c.oid) = 0"
                        + " FROM pg_catalog.pg_class c JOIN family ON member = c.oid",
                session.syntax().quote(name));
        return Set.copyOf(session.query(query, row -> row.getBoolean(1))).equals(Set.of(true));
    }

    @Override
    public final boolean hasOwnTriggers(Table table) throws SQLException {
        return table.has(Table.Trait.TRIGGERS)
                && !session.query(
                                Sql.of(
                                        "SELECT 1 FROM pg_catalog.pg_trigger WHERE tgrelid = ?::regclass AND NOT tgisinternal",
                                        session.syntax().quote(table.name())),
                                row -> true)
                        .isEmpty();
    }

    /** Goes beneath JDBC, which takes jsonb's {@code ?} operators for parameters and hides a type's modifier. */
    @Override
    public final Schema describe(Sql query) throws SQLException {
        List<org.postgresql.core.Field> columns = new ArrayList<>();
        ResultHandlerBase handler = new ResultHandlerBase() {
            @Override
            public void handleResultRows(
                    Query from, org.postgresql.core.Field[] fields, List<Tuple> rows, @Nullable ResultCursor cursor) {
                columns.addAll(Arrays.asList(fields));
            }

            @Override
            public void handleWarning(SQLWarning warning) {}
        };
        int flags =
                QueryExecutor.QUERY_ONESHOT | QueryExecutor.QUERY_DESCRIBE_ONLY | QueryExecutor.QUERY_SUPPRESS_BEGIN;
        executor().execute(executor().createSimpleQuery(query.text()), null, handler, 0, 0, flags);
        List<Field> fields = new ArrayList<>();
        TypeReader types = new TypeReader(session);
        for (org.postgresql.core.Field column : columns) {
            TypeReader.Described described = types.ofResult(column.getOID(), column.getMod());
            fields.add(new Field(column.getColumnLabel(), described.type(), true, described.declaration()));
        }
        return Catalog.ofResult(fields);
    }

    private QueryExecutor executor() throws SQLException {
        return session.connection().unwrap(BaseConnection.class).getQueryExecutor();
    }

    @Override
    public final String bytesType() {
        return "bytea";
    }

    @Override
    public final boolean mayCreate(TableName name) throws SQLException {
        Sql query = Sql.of("SELECT pg_catalog.has_schema_privilege(?, 'CREATE')", name.schema());
        if (!openSchemas.contains(name.schema())
                && session.query(query, row -> row.getBoolean(1)).get(0)) {
            openSchemas.add(name.schema());
        }
        return openSchemas.contains(name.schema());
    }
}
