package io.stagecoach.jdbc.staging;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the catalog says may refuse a row of a table, or of any of its partitions.
 *
 * @param stageable whether the role may make temporary tables, and no row's outcome depends on an unrelated row's
 * @param readable whether the role may read all of the table
 * @param computes whether an expression, a domain or a generated column may fail for some values
 * @param uniqueAcrossChildren whether the table's own unique keys hold for all of its rows
 */
record Constraints(
        boolean stageable,
        boolean readable,
        boolean computes,
        boolean hasChildren,
        boolean uniqueAcrossChildren,
        Map<String, Attribute> attributes,
        List<Unique> uniques,
        List<Rule> rules) {
    /**
     * @param type its type without domains, which may refuse the NULL that stands for an absent value
     * @param bareType the same without a size
     * @param fallback the expression of its default
     */
    record Attribute(
            String type,
            String bareType,
            String collation,
            @Nullable String fallback) {}

    /**
     * @param own whether it is the table's rather than a partition's
     * @param plain whether it compares whole columns of every row, at once and as {@code =} does
     * @param columns in which an expression is the empty name
     */
    record Unique(String name, boolean own, boolean plain, List<String> columns) {}

    /**
     * A CHECK or a foreign key.
     *
     * @param certain whether the server is sure to refuse a row of the table that breaks it
     * @param check the condition; null for a foreign key
     * @param parent the table that a foreign key points at, as SQL, and then by its name
     */
    record Rule(
            String name,
            boolean certain,
            List<String> columns,
            @Nullable String check,
            String parent,
            String parentName,
            List<String> parentColumns) {}
}
