package io.stagecoach.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Row;
import io.stagecoach.runtime.engine.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What jdbc-lookup does on every database. */
public abstract class LookupSuite extends OnDatabase {
    /** A type of text that is compared without regard to case. */
    protected abstract String caseless();

    protected Map<String, Object> lookup(String table, Object keys, Object fields, Object... options) {
        return with(db.target(table, "id", "look", "type", "jdbc-lookup", "keys", keys, "fields", fields), options);
    }

    /** The stage's rows as their values with bars between, and after them its error rows' codes. */
    protected List<String> through(Map<String, Object> source, Map<String, Object> stage) {
        List<String> rows = new ArrayList<>();
        List<String> errors = new ArrayList<>();
        succeed(
                source,
                stage,
                SeenRows.by(batch -> batch.forEach(row -> rows.add(
                        batch.schema().names().stream().map(row::getString).collect(Collectors.joining("|"))))),
                with(
                        SeenRows.by(batch -> batch.forEach(row -> errors.add(row.getString("error_code")))),
                        "id",
                        "bad",
                        "input",
                        stage.get("id") + ".errors"));
        rows.addAll(errors);
        return rows;
    }

    @Test
    void elevenUsersGainTwoHobbies() {
        db.execute(
                "CREATE TABLE hobby (id int PRIMARY KEY, name varchar(20), hobby varchar(20))",
                "INSERT INTO hobby VALUES (1, '小明', '打篮球'), (2, '小兰', '踢足球')");

        List<String> rows = through(
                given("name", "小明", "小兰", "小爱", "张三", "李四", "王五", "赵六", "xiao ai", "wang wu ", "小王,小七", "小八,小九"),
                lookup("hobby", List.of("name"), List.of("hobby")));

        assertThat(rows)
                .hasSize(11)
                .startsWith("小明|打篮球", "小兰|踢足球")
                .filteredOn(row -> row.endsWith("|null"))
                .hasSize(9);
    }

    @Test
    void textMatchesAsTheDatabaseComparesIt() {
        db.execute(
                "CREATE TABLE words (loose " + caseless() + ", fixed char(5), v int)",
                "INSERT INTO words VALUES ('Tea', 'abcde', 1), ('x', 'ab', 2), (NULL, NULL, 3)");

        assertThat(through(
                        given("k", "TEA", "tea", null, "' OR 1=1 --"),
                        lookup("words", Map.of("k", "loose"), List.of("v"))))
                .containsExactly("TEA|1", "tea|1", "null|null", "' OR 1=1 --|null");
        assertThat(through(given("k", "ab", "abcdef"), lookup("words", Map.of("k", "fixed"), List.of("v"))))
                .containsExactly("ab|2", "abcdef|null");
    }

    @Test
    void keysOfAnotherTypeAreConvertedExactlyOrRejected() {
        db.execute(
                "CREATE TABLE prices (id int, price decimal(5,2), v varchar(9))",
                "INSERT INTO prices VALUES (42, 1.25, 'found')");

        assertThat(through(
                        given("id", "42", "42.5", "99999999999", "many"),
                        lookup("prices", List.of("id"), List.of("v"))))
                .containsExactly("42|found", "42.5|null", "99999999999|null", "bad-value");
        assertThat(through(
                        given("id,price", 42, "1.250", 42, "1.251", null, "1.25"),
                        lookup("prices", List.of("id", "price"), List.of("v"))))
                .containsExactly("42|1.250|found", "42|1.251|null", "null|1.25|null");
    }

    @Test
    void missesAndSeveralMatchesFollowTheOptions() {
        db.execute(
                "CREATE TABLE many (id int PRIMARY KEY, k int, v int)",
                "INSERT INTO many VALUES (2, 1, 10), (1, 1, 20), (3, 1, 30), (4, 2, 40)");
        Map<String, Object> keys = given("k", 1, 2, 3);
        Map<String, Object> plain = lookup("many", List.of("k"), List.of("v"));

        assertThat(through(keys, with(plain, "defaults", Map.of("v", -1)))).containsExactly("1|20", "2|40", "3|-1");
        assertThat(through(keys, with(plain, "orderBy", List.of("v desc"), "onMiss", "drop")))
                .containsExactly("1|30", "2|40");
        assertThat(through(keys, with(plain, "onSeveral", "error", "onMiss", "error")))
                .containsExactly("2|40", "several-matches", "no-match");
        assertThat(problem(keys, with(plain, "fields", List.of("vv")))).contains("has no \"vv\"");
        assertThat(problem(keys, with(plain, "defaults", Map.of("v", "none")))).contains("the default of \"v\"");
        assertThat(problem(db.source("table", "many"), plain)).contains("already has a field \"v\"");
    }

    @Test
    void manyKeysAgreeWithAJoinAndAreAskedForOnce() {
        db.execute(
                "CREATE TABLE squares (k varchar(99) PRIMARY KEY, v int)",
                "INSERT INTO squares VALUES "
                        + IntStream.range(0, 1500)
                                .mapToObj(n -> "('" + 2 * n + "', " + n * n + ")")
                                .collect(Collectors.joining(",")));
        Map<String, Object> twice =
                GivenRows.of(number -> number < 2 ? counting(1, 2500).apply(0) : null);
        List<Row> rows = new ArrayList<>();

        Report report = succeed(
                twice,
                lookup("squares", Map.of("id", "k"), Map.of("square", "v")),
                SeenRows.by(batch -> batch.forEach(rows::add)));

        assertThat(rows).hasSize(5000).allSatisfy(row -> {
            long id = row.getLong("id");
            assertThat(row.get("square")).isEqualTo(id % 2 == 0 ? id * id / 4 : null);
        });
        assertThat(report.stages().get("look").counters()).containsEntry("keys queried", 2500L);
    }

    @Test
    void anAnswerThatHasExpiredIsAskedForAgain() {
        db.execute("CREATE TABLE rates (k int, v int)", "INSERT INTO rates VALUES (1, 0)");
        Map<String, Object> changing = GivenRows.of(number -> {
            db.execute("UPDATE rates SET v = " + number);
            return number < 2 ? GivenRows.batch("k", 1) : null;
        });

        assertThat(through(changing, lookup("rates", List.of("k"), List.of("v"), "cacheFor", "0s")))
                .containsExactly("1|0", "1|1");
    }

    @Test
    void aRowWithoutTheKeyIsAMissUnlessNoRowHasIt() {
        db.execute("CREATE TABLE coupons (coupon varchar(9), pct int)", "INSERT INTO coupons VALUES ('A', 10)");
        List<Batch> batches =
                List.of(GivenRows.batch("id", 1), GivenRows.batch("id,coupon", 2, "A", 3, GivenRows.ABSENT));
        Map<String, Object> sparse = GivenRows.of(number -> number < 2 ? batches.get(number) : null);

        assertThat(through(sparse, lookup("coupons", List.of("coupon"), List.of("pct"))))
                .containsExactly("1|null", "2|A|10", "3|null|null");
        assertThat(fail(sparse, lookup("coupons", Map.of("cupon", "coupon"), List.of("pct")), SeenRows.by(batch -> {})))
                .contains("no row had the field \"cupon\"");
    }

    @Test
    void anUpdateWithoutTheKeyLeavesTheAddedFieldsAlone() {
        db.execute(
                "CREATE TABLE rebates (coupon varchar(9), pct int)",
                "INSERT INTO rebates VALUES ('A', 10)",
                "CREATE TABLE carts (id int PRIMARY KEY, coupon varchar(9), pct int, n int)",
                "INSERT INTO carts VALUES (1, 'A', 10, 0), (2, 'A', 10, 0)");
        succeed(
                GivenRows.of(GivenRows.batch("id,coupon,n", 1, GivenRows.ABSENT, 1, 2, "B", 2)
                        .withOperations(List.of(Operation.UPDATE, Operation.UPDATE))),
                lookup("rebates", List.of("coupon"), List.of("pct")),
                db.target("carts"));
        assertThat(db.rows("SELECT * FROM carts ORDER BY id")).containsExactly("1|A|10|1", "2|B|null|2");
    }
}
