package io.stagecoach.jdbc.generic;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Column;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.Columns;
import io.stagecoach.jdbc.dialect.Connecting;
import io.stagecoach.jdbc.dialect.Definitions;
import io.stagecoach.jdbc.dialect.Refusal;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.SqlSyntax;
import io.stagecoach.jdbc.dialect.StatementSink;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableColumn;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** SQLite, where any column may hold any value and errors have no SQLSTATE. */
public final class SqliteDialect extends GenericDialect {
    /** Busy, locked, and a full disk. */
    private static final Set<Integer> OUTAGES = Set.of(5, 6, 13);
    /** Too big, a constraint or trigger, and a row id that is no integer. */
    private static final Set<Integer> REFUSALS = Set.of(18, 19, 20);

    private static final String OPEN_WITHOUT_CREATING = "2";

    @Override
    public boolean accepts(String url) {
        return url.startsWith("jdbc:sqlite:");
    }

    @Override
    public int priority() {
        return 0;
    }

    @Override
    public Connecting connecting() {
        return new GenericConnecting(Map.of("open_mode", OPEN_WITHOUT_CREATING));
    }

    @Override
    public Definitions definitions(Session session) {
        return new SqliteDefinitions(session);
    }

    @Override
    public SqlSyntax syntax(Session session) {
        return new SqlSyntax("\"", Set.of(SqlSyntax.Feature.STRICT_NUMBERS));
    }

    /** An INTEGER key is numbered without saying so. */
    @Override
    boolean showsFilling(Session session, String declared) {
        return !declared.equalsIgnoreCase("integer");
    }

    /** Follows the rules by which SQLite gives a column its affinity. It enforces no size. */
    @Override
    Type type(int code, String declared, int size, int scale) {
        String name = declared.toLowerCase(Locale.ROOT);
        if (name.contains("int")) {
            return Type.BIGINT;
        } else if (name.contains("char") || name.contains("clob") || name.contains("text")) {
            return Type.TEXT;
        } else if (name.contains("blob")) {
            return Type.BYTES;
        } else if (name.contains("real") || name.contains("floa") || name.contains("doub")) {
            return Type.DOUBLE;
        }
        return name.startsWith("bool") ? Type.BOOLEAN : name.startsWith("decimal") ? Type.DECIMAL : Type.ANY;
    }

    @Override
    @Nullable
    Object get(ResultSet result, int place, Type type) throws SQLException {
        return result.getObject(place);
    }

    @Override
    public Column fit(Column values, TableColumn column, Conversion conversion, Conversion.Failures failures) {
        Column converted = conversion.convert(values, column.type(), failures);
        Type.Kind kind = column.type().kind();
        if (kind == Type.Kind.DOUBLE || kind == Type.Kind.DECIMAL || kind == Type.Kind.ANY) {
            // A column without a type keeps a decimal as the text that it is given.
            boolean untyped = column.declared().isEmpty();
            Columns.require(
                    converted,
                    value -> (untyped && value instanceof BigDecimal) || survives(value),
                    "SQLite would store another value",
                    failures);
        }
        return converted;
    }

    /** NaN is stored as NULL, and a decimal as a 64-bit integer or a double. */
    private static boolean survives(Object value) {
        if (value instanceof BigDecimal number) {
            double stored = number.doubleValue();
            return (number.scale() == 0 && number.unscaledValue().bitLength() < Long.SIZE)
                    || (Double.isFinite(stored) && BigDecimal.valueOf(stored).compareTo(number) == 0);
        }
        return !(value instanceof Number number && Double.isNaN(number.doubleValue()));
    }

    @Override
    public StatementSink statements(Session session, Table table, List<String> keys, Conversion conversion) {
        return new StatementSink(session, table, keys) {
            @Override
            public void bind(PreparedStatement statement, int place, TableColumn column, @Nullable Object value)
                    throws SQLException {
                boolean stored = value == null
                        || value instanceof Number
                        || value instanceof Boolean
                        || value instanceof String
                        || value instanceof byte[];
                statement.setObject(place, stored ? value : conversion.convert(requireNonNull(value), Type.TEXT));
            }
        };
    }

    @Override
    public boolean admitsOneWriter() {
        return true;
    }

    @Override
    public boolean rollsBackDefinitions() {
        return true;
    }

    @Override
    public boolean isOutage(SQLException failure) {
        return OUTAGES.contains(failure.getErrorCode());
    }

    @Override
    public Optional<Refusal> refusal(SQLException failure) {
        return REFUSALS.contains(failure.getErrorCode()) ? Optional.of(Refusal.of(reason(failure))) : Optional.empty();
    }
}
