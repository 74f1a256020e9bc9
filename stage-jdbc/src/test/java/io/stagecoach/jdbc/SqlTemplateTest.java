package io.stagecoach.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stagecoach.api.Template;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.SqlSyntax;
import io.stagecoach.jdbc.dialect.SqlSyntax.Feature;
import io.stagecoach.jdbc.template.SqlTemplate;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class SqlTemplateTest {
    private static final SqlSyntax POSTGRES =
            new SqlSyntax("\"", Set.of(Feature.ESCAPED_VALUES, Feature.DOLLAR_QUOTES, Feature.NESTED_COMMENTS));
    private static final SqlSyntax MYSQL =
            new SqlSyntax("`", Set.of(Feature.BACKSLASH_ESCAPES, Feature.DOUBLE_QUOTED_STRINGS, Feature.HASH_COMMENTS));

    /** The SQL with the value in place of each {@code @}. */
    private static List<Sql> statements(SqlSyntax syntax, String sql, String value) {
        List<String> texts = List.of(sql.split("@", -1));
        return SqlTemplate.statements(
                new Template(texts, Collections.nCopies(texts.size() - 1, value)), syntax, "query");
    }

    @Test
    void semicolonsSplitOnlyOutsideQuotesAndComments() {
        assertThat(statements(POSTGRES, "a ';' \";\" $x$;$x$ /* /* ; */ ; */; b -- ;\n; -- end", ""))
                .extracting(Sql::text)
                .containsExactly("a ';' \";\" $x$;$x$ /* /* ; */ ; */", "b -- ;");
    }

    @Test
    void valueIsEscapedForTheStringThatItIsIn() {
        assertThat(statements(POSTGRES, "'@', E'@'\n'@', date'@', \"@\"", "\\'\""))
                .containsExactly(Sql.of("'\\''\"', E'\\\\''\"'\n'\\\\''\"', date'\\''\"', \"\\'\"\"\""));
    }

    @Test
    void stringAroundAValueIsBoundWithIt() {
        assertThat(statements(MYSQL, "# it's @\na LIKE \"\\n\\%\\\"@\"", "v"))
                .containsExactly(Sql.of("# it's  \na LIKE  ?", "\n\\%\"v"));
    }

    @Test
    void valueThatCouldBecomeCodeIsRefused() {
        assertThatThrownBy(() -> statements(POSTGRES, "DO $$ @ $$", "v")).hasMessageContaining("could become code");
        assertThatThrownBy(() -> statements(POSTGRES, "E'\\@'", "'")).hasMessageContaining("backslash");
        assertThatThrownBy(() -> statements(MYSQL, "'@", "'")).hasMessageContaining("never closed");
    }

    @Test
    void noSeededValueChangesAStatementsShape() {
        Random random = new Random(1);
        for (int round = 0; round < 2000; round++) {
            String value = random.ints(random.nextInt(8), 0, 10)
                    .mapToObj(index -> "'\"\\;-$/*\n`".substring(index, index + 1))
                    .collect(Collectors.joining());
            for (SqlSyntax syntax : List.of(POSTGRES, MYSQL)) {
                String sql = statements(syntax, "a @, '@', date '@', E'@', \"@\" /* @ */", value)
                        .get(0)
                        .text();
                assertThat(SqlTemplate.statements(Template.of(sql + "; b"), syntax, "query"))
                        .as(value)
                        .containsExactly(Sql.of(sql), Sql.of("b"));
            }
        }
    }
}
