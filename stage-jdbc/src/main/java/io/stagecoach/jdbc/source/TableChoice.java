package io.stagecoach.jdbc.source;

import io.stagecoach.api.StageException;
import io.stagecoach.jdbc.dialect.Reading;
import io.stagecoach.jdbc.dialect.Reading.BaseTable;
import io.stagecoach.jdbc.dialect.Reading.Link;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableName;
import io.stagecoach.jdbc.naming.TableFinder;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the tables that the names and patterns of the option {@code tables} stand for. */
final class TableChoice {
    private static final String OPTION = "tables";
    private static final String CHECKPOINTS = "stagecoach_checkpoints_";

    private TableChoice() {}

    /** @param parents the tables that its foreign keys point at */
    record Chosen(Table table, List<TableName> parents) {}

    /**
     * The tables by the names of their datasets, each after those that its foreign keys point at. A dataset has its
     * table's name, with the schema's before it if another table has that name too.
     */
    static Map<String, Chosen> find(Session session, List<String> entries, List<String> exclusions)
            throws SQLException {
        if (entries.size() == 1 && !isPattern(entries.get(0)) && exclusions.isEmpty()) {
            Table only = lookUp(session, entries.get(0));
            return Map.of(only.name().name(), new Chosen(only, List.of()));
        }
        Map<TableName, List<TableName>> referenced = choose(session, entries, exclusions);
        List<TableName> ordered = List.copyOf(referenced.keySet());
        Map<String, Integer> uses = new HashMap<>();
        ordered.forEach(name -> uses.merge(name.name(), 1, Integer::sum));
        Map<String, Chosen> tables = new LinkedHashMap<>();
        Map<TableName, Table> found = session.catalog().findAll(ordered);
        for (TableName name : ordered) {
            Table table = found.get(name);
            if (table == null) {
                throw fault("table-missing", "the table " + name + " has no column that can be read");
            }
            String dataset = uses.getOrDefault(name.name(), 0) > 1 ? name.toString() : name.name();
            if (tables.put(dataset, new Chosen(table, referenced.getOrDefault(name, List.of()))) != null) {
                throw fault("table-ambiguous", "two of the tables would go by the name \"" + dataset + "\"");
            }
        }
        return tables;
    }

    /** The tables in their order, each with those that its foreign keys point at. */
    static Map<TableName, List<TableName>> choose(Session session, List<String> entries, List<String> exclusions)
            throws SQLException {
        Reading reading = session.dialect().reading(session);
        List<BaseTable> all = reading.baseTables();
        Set<TableName> chosen = new LinkedHashSet<>();
        for (String entry : entries) {
            chosen.addAll(isPattern(entry) ? matching(session, entry, all) : List.of(named(session, entry, all)));
        }
        List<Link> links = reading.links(List.copyOf(chosen));
        Map<TableName, List<TableName>> referenced = parents(links, false);
        Map<TableName, List<TableName>> ordered = new LinkedHashMap<>();
        for (TableName name : without(exclusions, parentsFirst(chosen, referenced, parents(links, true)))) {
            ordered.put(name, referenced.getOrDefault(name, List.of()));
        }
        return ordered;
    }

    private static TableName named(Session session, String entry, List<BaseTable> all) throws SQLException {
        TableName wanted = TableFinder.readings(entry, "").get(0);
        for (BaseTable table : all) {
            if (table.name().name().equals(wanted.name())
                    && (wanted.schema().isEmpty()
                            ? table.nearby()
                            : table.name().equals(wanted))) {
                return table.name();
            }
        }
        return lookUp(session, entry).name();
    }

    static boolean isPattern(String entry) {
        return entry.contains("*");
    }

    private static Table lookUp(Session session, String entry) throws SQLException {
        try {
            return TableFinder.find(session, entry, "");
        } catch (StageException e) {
            throw e.atOption(OPTION);
        }
    }

    private static List<TableName> matching(Session session, String entry, List<BaseTable> all) {
        TableName pattern = TableFinder.readings(entry, "").get(0);
        Predicate<String> schema = glob(pattern.schema());
        Predicate<String> name = glob(pattern.name());
        List<TableName> matches = all.stream()
                .filter(table -> pattern.schema().isEmpty()
                        ? table.nearby()
                        : schema.test(table.name().schema()))
                .map(BaseTable::name)
                .filter(table -> name.test(table.name()))
                .filter(table -> !table.name().toLowerCase(Locale.ROOT).startsWith(CHECKPOINTS))
                .toList();
        if (matches.isEmpty()) {
            throw fault("table-missing", "no table in " + session.url() + " matches \"" + entry + "\"");
        }
        return matches;
    }

    /** A name that leaves nothing out is most likely misspelt, and the table that was meant would be read. */
    private static List<TableName> without(List<String> exclusions, List<TableName> tables) {
        Set<TableName> kept = new LinkedHashSet<>(tables);
        for (String entry : exclusions) {
            TableName pattern = TableFinder.readings(entry, "").get(0);
            Predicate<String> schema = glob(pattern.schema().isEmpty() ? "*" : pattern.schema());
            Predicate<String> name = glob(pattern.name());
            List<TableName> matches = tables.stream()
                    .filter(table -> schema.test(table.schema()) && name.test(table.name()))
                    .toList();
            if (matches.isEmpty() && !isPattern(entry)) {
                throw new StageException(
                                "table-missing",
                                "`exclude` names \"" + entry + "\", which is not among the tables to read")
                        .atOption("exclude");
            }
            matches.forEach(kept::remove);
        }
        if (kept.isEmpty()) {
            throw new StageException("table-missing", "`exclude` leaves no table to read").atOption("exclude");
        }
        return List.copyOf(kept);
    }

    private static Predicate<String> glob(String pattern) {
        String regex =
                Arrays.stream(pattern.split("\\*+", -1)).map(Pattern::quote).collect(Collectors.joining(".*"));
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL)
                .asMatchPredicate();
    }

    private static Map<TableName, List<TableName>> parents(List<Link> links, boolean inherits) {
        return links.stream()
                .filter(link -> link.inherits() == inherits)
                .collect(Collectors.groupingBy(Link::child, Collectors.mapping(Link::parent, Collectors.toList())));
    }

    /** Leaves out a table whose rows come with an ancestor's. Tables in a cycle of foreign keys come in any order. */
    private static List<TableName> parentsFirst(
            Set<TableName> chosen,
            Map<TableName, List<TableName>> referenced,
            Map<TableName, List<TableName>> inherited) {
        return afterParents(chosen, referenced).stream()
                .filter(chosen::contains)
                .filter(table -> afterParents(List.of(table), inherited).stream()
                        .noneMatch(ancestor -> !ancestor.equals(table) && chosen.contains(ancestor)))
                .toList();
    }

    /** The tables and their ancestors, each after its own. */
    private static List<TableName> afterParents(Collection<TableName> tables, Map<TableName, List<TableName>> parents) {
        List<TableName> ordered = new ArrayList<>();
        Set<TableName> met = new HashSet<>();
        Deque<TableName> path = new ArrayDeque<>();
        for (TableName table : tables) {
            if (met.add(table)) {
                path.push(table);
            }
            while (!path.isEmpty()) {
                Optional<TableName> parent = parents.getOrDefault(path.peek(), List.of()).stream()
                        .filter(candidate -> !met.contains(candidate))
                        .findFirst();
                if (parent.isPresent()) {
                    met.add(parent.get());
                    path.push(parent.get());
                } else {
                    ordered.add(path.pop());
                }
            }
        }
        return ordered;
    }

    private static StageException fault(String code, String message) {
        return new StageException(code, message).atOption(OPTION);
    }
}
