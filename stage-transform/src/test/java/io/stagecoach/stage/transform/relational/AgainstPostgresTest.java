package io.stagecoach.stage.transform.relational;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Field;
import io.stagecoach.api.Lifecycle;
import io.stagecoach.api.Row;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import io.stagecoach.stage.transform.relational.group.Group;
import io.stagecoach.stage.transform.relational.join.Diff;
import io.stagecoach.stage.transform.relational.join.Join;
import io.stagecoach.stage.transform.relational.join.Lookup;
import io.stagecoach.stage.transform.relational.order.Distinct;
import io.stagecoach.stage.transform.relational.order.Sort;
import io.stagecoach.testkit.Outcome;
import io.stagecoach.testkit.StageTester;
import io.stagecoach.testservers.Database;
import io.stagecoach.testservers.Servers;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each stage gives what the same query gives in PostgreSQL, in memory and when it has to spill all the way. */
class AgainstPostgresTest {
    private static final long ROOMY = 1L << 30;
    private static final long CRAMPED = 3000;
    private static final Map<String, Type> TYPES = Map.of(
            "int4",
            Type.INTEGER,
            "int8",
            Type.BIGINT,
            "numeric",
            Type.DECIMAL,
            "float8",
            Type.DOUBLE,
            "text",
            Type.TEXT,
            "date",
            Type.DATE,
            "timestamp",
            Type.TIMESTAMP,
            "bool",
            Type.BOOLEAN,
            "bytea",
            Type.BYTES,
            "uuid",
            Type.UUID);
    private static final Conversion CONVERSION = new Conversion(Optional.empty());
    private static final String ROWS = """
            create table %s as select n,
              case when random() < .1 then null when random() < .2 then 7 else (random() * 200)::int - 100 end as k,
              case when random() < .1 then null when random() < .03 then 1e30 * ((random() * 4)::int - 2) + .25
                else round((random() * 20 - 10)::numeric, (random() * 3)::int) end as d,
              case when random() < .1 then null else (array['', 'a', 'A', 'ab', 'É', 'é', '小明', '😀', 'a long shared start'])
                [1 + (random() * 8)::int] || substr(md5(random()::text), 1, (random() * 1.2)::int) end collate "C" as t,
              case when random() < .1 then null else round(random() * 40 - 20) / 8 end as f,
              case when random() < .1 then null else ((random() - .5) * 1.8e19)::bigint end as big,
              case when random() < .1 then null when random() < .02 then 'infinity'
                else timestamp '1969-12-31' + (random() * 9)::int * interval '12 hours 0.25 s' end as at,
              case when random() < .1 then null else decode(substr('00ff000001', 1 + 2 * (random() * 2)::int,
                2 * (random() * 3)::int), 'hex') end as b
            from generate_series(1, %d) n""";

    private static Database database;

    @BeforeAll
    static void fill() {
        database = Servers.postgres().newDatabase();
        database.execute("select setseed(0.5)", ROWS.formatted("l", 900), ROWS.formatted("r", 300));
    }

    @AfterAll
    static void drop() {
        database.close();
    }

    @ParameterizedTest
    @ValueSource(longs = {ROOMY, CRAMPED})
    void sortIsStableAndOrdersAsSqlDoes(long memory) throws Exception {
        for (String keys :
                List.of("k", "d desc, t nulls first", "t desc nulls last, f", "big", "at desc, b", "f desc, k")) {
            StageTester sort = tester(Sort.class, memory, "l").option("keys", List.of(keys.split(", ")));
            assertThat(spell(run(sort, memory))).as(keys).isEqualTo(query("select * from l order by " + keys + ", n"));
        }
        StageTester folded = tester(Sort.class, memory, "l").option("keys", List.of("t ignore case"));
        assertThat(spell(folded.run())).isEqualTo(query("select * from l order by lower(replace(t, 'É', 'é')), n"));
    }

    @ParameterizedTest
    @ValueSource(longs = {ROOMY, CRAMPED})
    void distinctKeepsTheFirstOfEachKeyInOrder(long memory) throws Exception {
        StageTester byKeys = tester(Distinct.class, memory, "l").option("keys", List.of("d", "b"));
        assertThat(spell(run(byKeys, memory)))
                .isEqualTo(query("select * from (select distinct on (d, b) * from l order by d, b, n) x order by n"));
        assertThat(spell(run(tester(Distinct.class, memory, "(select k, at from l) x"), memory)))
                .isEqualTo(query("select k, at from l group by k, at order by min(n)"));
    }

    @ParameterizedTest
    @ValueSource(longs = {ROOMY, CRAMPED})
    void joinsOfEachKindMatch(long memory) throws Exception {
        for (String kind : List.of("inner", "left", "right", "full")) {
            StageTester join = tester(Join.class, memory, "l")
                    .side(read("select * from r"))
                    .option("keys", List.of("k"))
                    .option("kind", kind);
            assertSameRows(run(join, memory), "select * from l " + kind + " join r on l.k = r.k");
        }
        StageTester kettle = tester(Join.class, memory, "l")
                .side(read("select * from r"))
                .option("keys", List.of("t", "d"))
                .option("nullsMatch", true);
        assertSameRows(
                kettle.run(),
                "select * from l join r on l.t is not distinct from r.t and l.d is not distinct from r.d");
    }

    @ParameterizedTest
    @ValueSource(longs = {ROOMY, CRAMPED})
    void keysOfDifferentTypesMatchByValue(long memory) throws Exception {
        Map<String, String> pairs = Map.of(
                "k:d",
                "l.k = r.d",
                "f:d",
                "l.f = r.d",
                "spelt:k",
                "l.k = r.k",
                "d:spelt",
                "l.d = r.k",
                "day:at",
                "day = r.at");
        String both = "(select *, ' ' || k || '.0' as spelt, at::date as day from %s) %1$s";
        for (Map.Entry<String, String> pair : pairs.entrySet()) {
            String[] names = pair.getKey().split(":", -1);
            StageTester join = tester(Join.class, memory, both.formatted("l"))
                    .side(read("select * from " + both.formatted("r") + " where n < 60"))
                    .option("keys", Map.of(names[0], names[1]));
            assertSameRows(
                    join.run(),
                    "select * from %s join %s on r.n < 60 and %s"
                            .formatted(
                                    both.formatted("l"),
                                    both.formatted("r"),
                                    pair.getValue().replace("day", "l.day")));
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {ROOMY, CRAMPED})
    void lookupGivesOneRowForEachInOrder(long memory) throws Exception {
        for (String duplicates : List.of("first", "last")) {
            StageTester lookup = tester(Lookup.class, memory, "l")
                    .side(read("select * from r"))
                    .option("keys", List.of("k"))
                    .option("fields", Map.of("other", "n"))
                    .option("defaults", Map.of("other", -1))
                    .option("onSeveral", duplicates);
            assertThat(spell(run(lookup, memory)))
                    .isEqualTo(query("select *, coalesce((select %s(n) from r where r.k = l.k), -1) from l order by n"
                            .formatted(duplicates.equals("first") ? "min" : "max")));
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {ROOMY, CRAMPED})
    void diffFlagsEachRow(long memory) throws Exception {
        String fresh = "(select nullif(n, 1) n, k, d * 1.0 d, t, at from l where n % 7 > 0) x";
        String old = "(select nullif(n, 1)::bigint n, nullif(k, 7) k, d, t, at from l where n % 5 > 0) o";
        StageTester diff = tester(Diff.class, memory, fresh)
                .side(read("select * from " + old))
                .option("keys", List.of("n"));
        assertSameRows(run(diff, memory), """
                select x.*, case when o is null then 'new' when x.k is distinct from o.k then 'changed' else 'identical' end
                  from %s left join %s on x.n is not distinct from o.n
                union all select *, 'deleted' from %2$s where n %% 7 = 0""".formatted(fresh, old));
    }

    @ParameterizedTest
    @ValueSource(longs = {ROOMY, CRAMPED})
    void groupsHaveSqlsAggregates(long memory) throws Exception {
        Map<String, String> sql = new LinkedHashMap<>();
        for (String same : List.of(
                "count(*)",
                "count(d)",
                "count(distinct d)",
                "count(distinct t)",
                "sum(k)",
                "sum(big)",
                "sum(d)",
                "sum(f)",
                "avg(k)",
                "avg(f)",
                "min(d)",
                "max(d)",
                "min(t)",
                "max(t)",
                "max(f)",
                "min(at)",
                "max(at)",
                "stddev_pop(k)",
                "stddev_samp(f)")) {
            sql.put(same, same);
        }
        sql.put("median(k)", "percentile_cont(.5) within group (order by k)");
        sql.put("percentile(f, 37.5)", "percentile_cont(.375) within group (order by f)");
        sql.put("percentile_nearest_rank(d, 75)", "percentile_disc(.75) within group (order by d)");
        sql.put("first(t)", "(array_agg(t order by n) filter (where t is not null))[1]");
        sql.put("last_incl_null(d)", "(array_agg(d order by n desc))[1]");
        sql.put("concat(t)", "string_agg(t, ', ' order by n)");
        sql.put("concat(k, ')')", "string_agg(k::text, ')' order by n)");
        Map<String, String> aggregates = new LinkedHashMap<>();
        sql.keySet().forEach(call -> aggregates.put("a" + aggregates.size(), call));
        for (List<String> keys : List.of(List.of("k"), List.of("t", "at"), List.<String>of())) {
            StageTester group =
                    tester(Group.class, memory, "l").option("keys", keys).option("aggregates", aggregates);
            String selected =
                    Stream.concat(keys.stream(), sql.values().stream()).collect(Collectors.joining(", "));
            assertSameRows(
                    run(group, memory), "select " + selected + " from l group by (" + String.join(", ", keys) + ")");
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {ROOMY, CRAMPED})
    void allRowsGainTheirGroupsAndRunningAggregates(long memory) throws Exception {
        StageTester group = tester(Group.class, memory, "l")
                .option("keys", List.of("k"))
                .option("allRows", true)
                .option("aggregates", new TreeMap<>(Map.of("a1", "cum_sum(d)", "a2", "max(t)", "a3", "cum_avg(n)")));
        assertThat(spell(run(group, memory))).isEqualTo(query("""
                select *, sum(d) over w, max(t) over (partition by k), avg(n) over w
                from l window w as (partition by k order by n) order by k, n"""));
    }

    private static StageTester tester(Class<? extends Lifecycle> stage, long memory, String table) throws Exception {
        return StageTester.of(stage)
                .setting("batchSize", memory == CRAMPED ? 7 : 100)
                .option("memoryLimit", memory)
                .input(read("select * from " + table));
    }

    private static Outcome run(StageTester tester, long memory) {
        Outcome outcome = tester.run();
        assertThat(outcome.stageReport().counters().containsKey("spilledRows")).isEqualTo(memory == CRAMPED);
        return outcome;
    }

    private static void assertSameRows(Outcome outcome, String sql) throws Exception {
        List<String> expected = query(sql).stream().sorted().toList();
        assertThat(expected).isNotEmpty();
        List<String> given = spell(outcome).stream().sorted().toList();
        for (int index = 0; index < Math.min(given.size(), expected.size()); index++) {
            assertThat(given.get(index)).as(sql).isEqualTo(expected.get(index));
        }
        assertThat(given.size()).as(sql).isEqualTo(expected.size());
    }

    private static List<String> query(String sql) throws Exception {
        return spell(List.of(read(sql)));
    }

    private static List<String> spell(Outcome outcome) {
        assertThat(outcome.errors()).isEmpty();
        return spell(outcome.batches(BatchMaker.MAIN));
    }

    private static List<String> spell(List<Batch> batches) {
        List<String> rows = new ArrayList<>();
        for (Batch batch : batches) {
            for (Row row : batch) {
                rows.add(batch.columns().stream()
                        .map(column -> spell(column.get(row.index())))
                        .toList()
                        .toString());
            }
        }
        return rows;
    }

    /** Quotients and roots agree only in their first digits. */
    private static String spell(Object value) {
        if (value instanceof Number number) {
            BigDecimal decimal = new BigDecimal(number.toString());
            return decimal.setScale(8, RoundingMode.HALF_UP)
                    .stripTrailingZeros()
                    .toPlainString();
        }
        return value instanceof byte[] bytes ? Arrays.toString(bytes) : String.valueOf(value);
    }

    private static Batch read(String sql) throws Exception {
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<Field> fields = new ArrayList<>();
            for (int place = 1; place <= result.getMetaData().getColumnCount(); place++) {
                String name = result.getMetaData().getColumnLabel(place);
                boolean taken = fields.stream().anyMatch(field -> field.name().equals(name));
                fields.add(Field.of(
                        taken ? name + place : name,
                        TYPES.get(result.getMetaData().getColumnTypeName(place))));
            }
            List<ColumnBuilder> texts =
                    fields.stream().map(field -> new ColumnBuilder(Type.TEXT)).toList();
            int rows = 0;
            for (; result.next(); rows++) {
                for (int index = 0; index < fields.size(); index++) {
                    texts.get(index).add(result.getString(index + 1));
                }
            }
            List<Column> columns = new ArrayList<>();
            for (Field field : fields) {
                columns.add(CONVERSION.convert(texts.get(columns.size()).build(), field.type(), (row, reason) -> {
                    throw new AssertionError(reason);
                }));
            }
            return Batch.of(Schema.of(fields), columns, rows);
        }
    }
}
