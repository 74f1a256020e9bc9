package io.stagecoach.jdbc.postgres;

import io.stagecoach.api.StageException;
import io.stagecoach.jdbc.dialect.Declaration;
import io.stagecoach.jdbc.dialect.Definitions;
import io.stagecoach.jdbc.dialect.Definitions.Step;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.SqlSyntax;
import io.stagecoach.jdbc.dialect.TableName;
import io.stagecoach.jdbc.postgres.TypeReader.Form;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the types that another PostgreSQL declared, and plans to make those that are missing in a table's schema. */
final class TypeMaker {
    private static final String TEXT = "text";
    private static final Pattern BUILT_IN =
            Pattern.compile("(\"char\"|[a-z0-9_ ]+(\\(\\d+(,-?\\d+)?\\))?[a-z ]*)(\\[])?");
    private static final Pattern BOUNDS = Pattern.compile("numeric\\((\\d{1,4}),(-?\\d{1,4})\\)");
    private static final Pattern MODIFIER = Pattern.compile("\\([\\w, ]*\\)$");

    /** The server refuses every value for these. */
    private static final Set<String> WITHOUT_INPUT = Set.of(
            "pg_node_tree",
            "pg_ndistinct",
            "pg_dependencies",
            "pg_mcv_list",
            "pg_brin_bloom_summary",
            "pg_brin_minmax_multi_summary",
            "gtsvector");

    private static final int DOMAIN_ARRAY_VERSION = 11;
    private static final int FREE_SCALE_VERSION = 15;

    private final Session session;
    private final SqlSyntax syntax;
    private final TypeReader present;
    private final String schema;
    private final int version;
    private final Map<String, Declaration> planned = new HashMap<>();
    private final List<Step> steps = new ArrayList<>();
    private final Set<String> warnings = new LinkedHashSet<>();

    TypeMaker(Session session, String schema) throws SQLException {
        this.session = session;
        this.syntax = session.syntax();
        this.present = new TypeReader(session);
        this.schema = schema;
        this.version = session.connection().getMetaData().getDatabaseMajorVersion();
    }

    Definitions.Plan plan(List<String> types) {
        return new Definitions.Plan(types, List.copyOf(steps), List.copyOf(warnings));
    }

    /** The type and its collation, in SQL. */
    String spell(Declaration wanted) throws SQLException {
        return type(wanted) + collation(wanted).map(name -> " COLLATE " + name).orElse("");
    }

    private String type(Declaration wanted) throws SQLException {
        List<Declaration> parts = wanted.parts(TypeReader.PARTS);
        return switch (Form.of(wanted)) {
            case BASE ->
                wanted.text(TypeReader.SCHEMA).equals(TypeReader.BUILT_IN) ? builtIn(wanted) : ofExtension(wanted);
            case ARRAY -> {
                Declaration element = parts.get(0);
                while (version < DOMAIN_ARRAY_VERSION && Form.of(element) == Form.DOMAIN) {
                    element = element.parts(TypeReader.PARTS).get(0);
                }
                String spelled = type(element);
                yield spelled.endsWith("[]") ? asText(wanted) : spelled + "[]";
            }
            case ENUM, DOMAIN, COMPOSITE, RANGE -> foundOrMade(wanted);
        };
    }

    private String builtIn(Declaration wanted) throws SQLException {
        List<String> builtIns =
                session.constants("SELECT typname FROM pg_catalog.pg_type WHERE typtype <> 'p' AND typnamespace ="
                        + " (SELECT oid FROM pg_catalog.pg_namespace WHERE nspname = 'pg_catalog')");
        String name = wanted.text(TypeReader.NAME);
        String spelled = wanted.text(Declaration.TYPE);
        if (!builtIns.contains(name)
                || WITHOUT_INPUT.contains(name)
                || !BUILT_IN.matcher(spelled).matches()) {
            return asText(wanted);
        }
        Matcher bounds = BOUNDS.matcher(spelled);
        if (version < FREE_SCALE_VERSION && bounds.lookingAt()) {
            int scale = Integer.parseInt(bounds.group(2));
            return scale < 0 || scale > Integer.parseInt(bounds.group(1)) ? bounds.replaceFirst("numeric") : spelled;
        }
        // Bare, this name means one bit.
        return spelled.replaceFirst("^bit(?=$|\\[)", "\"bit\"");
    }

    private String ofExtension(Declaration wanted) throws SQLException {
        String name = wanted.text(TypeReader.NAME);
        List<String> homes = session.query(
                Sql.of(
                        "SELECT n.nspname FROM pg_catalog.pg_type t JOIN pg_catalog.pg_namespace n"
                                + " ON n.oid = t.typnamespace WHERE t.typname = ?::name AND t.typtype IN ('b', 'm')"
                                + " ORDER BY n.nspname <> ?::name, 1",
                        name,
                        wanted.text(TypeReader.SCHEMA)),
                row -> row.getString(1));
        if (homes.isEmpty()) {
            return asText(wanted);
        }
        Matcher modifier = MODIFIER.matcher(wanted.text(Declaration.TYPE));
        return syntax.quote(new TableName(homes.get(0), name)) + (modifier.find() ? modifier.group() : "");
    }

    private String asText(Declaration wanted) {
        warnings.add("the server can't have columns of " + wanted.text(Declaration.TYPE) + ", so they are text");
        return TEXT;
    }

    private Optional<String> collation(Declaration wanted) throws SQLException {
        if (!wanted.has(Declaration.COLLATION)) {
            return Optional.empty();
        }
        String name = wanted.text(Declaration.COLLATION);
        Sql query = Sql.of(
                "SELECT 1 FROM pg_catalog.pg_collation"
                        + " WHERE collname = ?::name AND pg_catalog.pg_collation_is_visible(oid)",
                name);
        if (session.query(query, row -> true).isEmpty()) {
            warnings.add("the server has no collation \"" + name + "\", so its default is used");
            return Optional.empty();
        }
        return Optional.of(syntax.quote(name));
    }

    private String foundOrMade(Declaration wanted) throws SQLException {
        String name = wanted.text(TypeReader.NAME);
        String original = wanted.text(TypeReader.SCHEMA);
        String here = syntax.quote(new TableName(schema, name));
        Optional<Declaration> own =
                planned.containsKey(name) ? Optional.of(planned.get(name)) : present.find(schema, name);
        if (own.isPresent() && holds(own.get(), wanted)) {
            return here;
        }
        Optional<Declaration> namesake = present.find(original, name);
        if (namesake.isPresent() && holds(namesake.get(), wanted)) {
            return syntax.quote(new TableName(original, name));
        }
        if (own.isPresent()) {
            throw new StageException(
                    "type-differs",
                    "the type " + schema + "." + name + " is not the same as the source's " + original + "." + name
                            + ". Alter or rename it, or make the table yourself.");
        }
        make(here, wanted);
        planned.put(name, wanted);
        return here;
    }

    /** Whether a type takes the other's values as they are. Text stands in for what a server lacks. */
    private static boolean holds(Declaration have, Declaration wanted) {
        String spelled = have.text(Declaration.TYPE);
        if (Form.of(have) == Form.BASE && spelled.equals(TEXT)) {
            return true;
        }
        List<Declaration> parts = have.parts(TypeReader.PARTS);
        List<Declaration> wantedParts = wanted.parts(TypeReader.PARTS);
        boolean same = Form.of(have) == Form.of(wanted)
                && (Form.of(have) != Form.BASE || spelled.equals(wanted.text(Declaration.TYPE)))
                && have.texts(Declaration.LABELS).containsAll(wanted.texts(Declaration.LABELS))
                && parts.size() == wantedParts.size();
        for (int index = 0; same && index < parts.size(); index++) {
            same = parts.get(index)
                            .text(TypeReader.ATTRIBUTE)
                            .equals(wantedParts.get(index).text(TypeReader.ATTRIBUTE))
                    && holds(parts.get(index), wantedParts.get(index));
        }
        return same;
    }

    private void make(String name, Declaration wanted) throws SQLException {
        List<Declaration> parts = wanted.parts(TypeReader.PARTS);
        StringJoiner list = new StringJoiner(", ", "(", ")");
        Form form = Form.of(wanted);
        if (form == Form.DOMAIN) {
            steps.add(new Step("CREATE DOMAIN " + name + " AS " + spell(parts.get(0)), true));
            wanted.texts(TypeReader.RULES)
                    .forEach(rule -> steps.add(new Step("ALTER DOMAIN " + name + " " + rule, false)));
            return;
        }
        if (form == Form.ENUM) {
            for (String label : wanted.texts(Declaration.LABELS)) {
                list.add("'" + label.replace("'", "''") + "'");
            }
        } else if (form == Form.RANGE) {
            list.add("SUBTYPE = " + type(parts.get(0)));
            collation(parts.get(0)).ifPresent(collation -> list.add("COLLATION = " + collation));
        } else {
            for (Declaration part : parts) {
                list.add(syntax.quote(part.text(TypeReader.ATTRIBUTE)) + " " + spell(part));
            }
        }
        steps.add(new Step("CREATE TYPE " + name + " AS " + (form == Form.COMPOSITE ? "" : form + " ") + list, true));
    }
}
