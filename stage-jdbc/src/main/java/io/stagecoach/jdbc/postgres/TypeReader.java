package io.stagecoach.jdbc.postgres;

import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.Declaration;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.Oid;

/** Describes a type, and those that it is made of, well enough for another server to make it. */
final class TypeReader {
    static final String BUILT_IN = "pg_catalog";

    static final String SCHEMA = "schema";
    static final String NAME = "name";

    /** One of {@link Form}. */
    static final String FORM = "form";

    /** An array's element, a domain's base, a range's subtype or a composite's attributes. */
    static final String PARTS = "parts";

    static final String ATTRIBUTE = "attribute";

    /** What ALTER DOMAIN has to be told to give a domain its constraints and default. */
    static final String RULES = "rules";

    /** How a type is made. */
    enum Form {
        /** By the server or an extension. */
        BASE,
        ARRAY,
        ENUM,
        DOMAIN,
        COMPOSITE,
        RANGE;

        static Form of(Declaration declaration) {
            for (Form form : values()) {
                if (form.name().equals(declaration.text(FORM))) {
                    return form;
                }
            }
            return BASE;
        }
    }

    /** @param type the type that holds the values */
    record Described(Type type, Map<String, Object> declaration) {
        /** @param value null for no such entry */
        Described with(String name, @Nullable Object value) {
            if (value == null) {
                return this;
            }
            Map<String, Object> more = new HashMap<>(declaration);
            more.put(name, value);
            return new Described(type, Map.copyOf(more));
        }
    }

    private record Entry(
            String schema, String name, String spelled, String sort, long inner, int modifier, boolean ofTable) {}

    private record Part(
            @Nullable String attribute,
            long oid,
            int modifier,
            @Nullable String collation) {}

    private final Session session;
    private final Map<List<Long>, Described> known = new HashMap<>();

    TypeReader(Session session) {
        this.session = session;
    }

    /** SQL for the name of a collation, if it is not the one that goes without saying. */
    static String collation(String actual, String usual) {
        return "(SELECT collname FROM pg_catalog.pg_collation WHERE oid = " + actual + " AND oid <> " + usual + ")";
    }

    /** A type of the server's own, whose names are at hand. */
    Described builtIn(long oid, int modifier, String name, String spelled) throws SQLException {
        Type type = oid == Oid.MONEY
                ? money()
                : PostgresTypes.of((int) oid, modifier).orElse(Type.database(spelled));
        return new Described(type, names(BUILT_IN, name, spelled));
    }

    /** The server's locale says how many of an amount's digits are a fraction. */
    private Type money() throws SQLException {
        Sql one = Sql.of("SELECT 1::pg_catalog.money::pg_catalog.numeric");
        return Type.decimal(
                PostgresTypes.MONEY_DIGITS,
                session.query(one, row -> row.getBigDecimal(1)).get(0).scale());
    }

    private static Map<String, Object> names(String schema, String name, String spelled) {
        return Map.of(
                Declaration.SYSTEM, Declaration.POSTGRESQL, SCHEMA, schema, NAME, name, Declaration.TYPE, spelled);
    }

    /** The type of a result's column. The common ones take no query. */
    Described ofResult(int oid, int modifier) throws SQLException {
        if (PostgresTypes.of(oid, modifier).isEmpty()) {
            return describe(Integer.toUnsignedLong(oid), modifier);
        }
        String name = Oid.toString(oid).toLowerCase(Locale.ROOT);
        return builtIn(oid, modifier, name, name + PostgresTypes.size(oid, modifier));
    }

    Described describe(long oid, int modifier) throws SQLException {
        List<Long> key = List.of(oid, (long) modifier);
        Described described = known.get(key);
        if (described == null) {
            described = read(oid, modifier);
            known.put(key, described);
        }
        return described;
    }

    /** The type of exactly this name. */
    Optional<Declaration> find(String schema, String name) throws SQLException {
        List<Long> found = session.query(
                Sql.of(
                        "SELECT t.oid FROM pg_catalog.pg_type t JOIN pg_catalog.pg_namespace n"
                                + " ON n.oid = t.typnamespace WHERE n.nspname = ?::name AND t.typname = ?::name",
                        schema,
                        name),
                row -> row.getLong(1));
        return found.isEmpty()
                ? Optional.empty()
                : Optional.of(new Declaration(describe(found.get(0), -1).declaration()));
    }

    private Described read(long oid, int modifier) throws SQLException {
        Entry entry = entry(oid, modifier);
        if (entry.schema().equals(BUILT_IN) && !entry.sort().equals("p")) {
            return builtIn(oid, modifier, entry.name(), entry.spelled());
        }
        // A table's own name has to stay free for a copy of that table.
        String name = entry.ofTable() ? entry.name() + "_row" : entry.name();
        Described plain = new Described(Type.database(entry.spelled()), names(entry.schema(), name, entry.spelled()));
        return switch (entry.sort()) {
            case "p" -> new Described(plain.type(), Map.of());
            case "e" -> plain.with(FORM, Form.ENUM.name()).with(Declaration.LABELS, labels(oid));
            case "d" -> domain(oid, entry);
            case "c" -> made(plain, Form.COMPOSITE, attributes(oid));
            case "r" -> made(plain, Form.RANGE, subtype(oid));
            default ->
                entry.inner() == 0
                        ? plain
                        : made(plain, Form.ARRAY, List.of(new Part(null, entry.inner(), modifier, null)));
        };
    }

    private Entry entry(long oid, int modifier) throws SQLException {
        Sql query = Sql.of(
                "SELECT n.nspname, t.typname, pg_catalog.format_type(t.oid, ?), t.typtype,"
                        + " CASE WHEN t.typtype = 'd' THEN t.typbasetype WHEN t.typlen = -1 THEN t.typelem END,"
                        + " t.typtypmod,"
                        + " EXISTS (SELECT 1 FROM pg_catalog.pg_class WHERE oid = t.typrelid AND relkind <> 'c')"
                        + " FROM pg_catalog.pg_type t JOIN pg_catalog.pg_namespace n ON n.oid = t.typnamespace"
                        + " WHERE t.oid = ?::oid",
                modifier,
                oid);
        return session.query(
                        query,
                        row -> new Entry(
                                row.getString(1),
                                row.getString(2),
                                row.getString(3),
                                row.getString(4),
                                row.getLong(5),
                                row.getInt(6),
                                row.getBoolean(7)))
                .get(0);
    }

    private Described made(Described plain, Form form, List<Part> parts) throws SQLException {
        List<Object> described = new ArrayList<>();
        for (Part part : parts) {
            described.add(describe(part.oid(), part.modifier())
                    .with(ATTRIBUTE, part.attribute())
                    .with(Declaration.COLLATION, part.collation())
                    .declaration());
        }
        return plain.with(FORM, form.name()).with(PARTS, List.copyOf(described));
    }

    private Described domain(long oid, Entry entry) throws SQLException {
        Described base = describe(entry.inner(), entry.modifier());
        String spelled = new Declaration(base.declaration()).text(Declaration.TYPE);
        List<Part> parts = parts(
                "SELECT NULL, d.typbasetype, d.typtypmod, " + collation("d.typcollation", "b.typcollation")
                        + " FROM pg_catalog.pg_type d JOIN pg_catalog.pg_type b ON b.oid = d.typbasetype"
                        + " WHERE d.oid = ?::oid",
                oid);
        List<String> rules = session.query(
                Sql.of(
                        "SELECT 'ADD CONSTRAINT ' || pg_catalog.quote_ident(conname) || ' '"
                                + " || pg_catalog.pg_get_constraintdef(oid) FROM pg_catalog.pg_constraint"
                                + " WHERE contypid = ?::oid AND contype = 'c' AND convalidated"
                                + " UNION ALL SELECT 'SET NOT NULL' FROM pg_catalog.pg_type"
                                + " WHERE oid = ?::oid AND typnotnull"
                                + " UNION ALL SELECT 'SET DEFAULT ' || pg_catalog.pg_get_expr(typdefaultbin, 0)"
                                + " FROM pg_catalog.pg_type WHERE oid = ?::oid AND typdefaultbin IS NOT NULL"
                                + " ORDER BY 1",
                        oid,
                        oid,
                        oid),
                row -> row.getString(1));
        return made(new Described(base.type(), names(entry.schema(), entry.name(), spelled)), Form.DOMAIN, parts)
                .with(RULES, List.copyOf(rules));
    }

    private List<String> labels(long oid) throws SQLException {
        return List.copyOf(session.query(
                Sql.of("SELECT enumlabel FROM pg_catalog.pg_enum WHERE enumtypid = ?::oid ORDER BY enumsortorder", oid),
                row -> row.getString(1)));
    }

    private List<Part> attributes(long oid) throws SQLException {
        return parts(
                "SELECT a.attname, a.atttypid, a.atttypmod, " + collation("a.attcollation", "t.typcollation")
                        + " FROM pg_catalog.pg_type c JOIN pg_catalog.pg_attribute a ON a.attrelid = c.typrelid"
                        + " JOIN pg_catalog.pg_type t ON t.oid = a.atttypid"
                        + " WHERE c.oid = ?::oid AND a.attnum > 0 AND NOT a.attisdropped ORDER BY a.attnum",
                oid);
    }

    private List<Part> subtype(long oid) throws SQLException {
        return parts(
                "SELECT NULL, r.rngsubtype, -1, " + collation("r.rngcollation", "t.typcollation")
                        + " FROM pg_catalog.pg_range r JOIN pg_catalog.pg_type t ON t.oid = r.rngsubtype"
                        + " WHERE r.rngtypid = ?::oid",
                oid);
    }

    private List<Part> parts(String query, long oid) throws SQLException {
        return session.query(
                Sql.of(query, oid), row -> new Part(row.getString(1), row.getLong(2), row.getInt(3), row.getString(4)));
    }
}
