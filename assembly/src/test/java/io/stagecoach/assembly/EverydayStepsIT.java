package io.stagecoach.assembly;

import static io.stagecoach.assembly.Installation.example;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.testservers.Database;
import io.stagecoach.testservers.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The example of lookups, joins, statistics and scripts, through the distribution and under its policy. */
class EverydayStepsIT extends InstalledTestBase {
    @ParameterizedTest
    @MethodSource(JDKS)
    void eachStepGivesWhatKettleUsersExpect(String jdk) throws Exception {
        try (Database database = Servers.mysql().newDatabase()) {
            database.execute(Files.readString(example("everyday-steps/tables.sql"))
                    .strip()
                    .split(";", 0));
            installed.environment.put("JAVA_HOME", jdk);
            installed.environment.put("DB_PASSWORD", database.password());
            installed.write("steps.yaml", Files.readString(example("everyday-steps/steps.yaml")));

            installed
                    .command("run", "steps.yaml", "-p", "url=" + database.url(), "-p", "user=" + database.user())
                    .expect(0);

            assertThat(database.rows("SELECT id, name FROM greeted ORDER BY id"))
                    .hasSize(11)
                    .isEqualTo(database.rows("SELECT id, name FROM user ORDER BY id"));
        }
        assertThat(rows("lookup"))
                .hasSize(11)
                .isEqualTo(rows("database-lookup"))
                .filteredOn(row -> !row.endsWith(","))
                .containsExactly("1,小明,90,1,打篮球", "3,小兰,92,1,踢足球");
        assertThat(rows("fuzzy")).hasSize(11).contains("1,小明,90,1,小明,0", "5,张三,94,1,张三2,1", "9,xiao ai,22,2,,");
        assertThat(ids("diff", ",identical")).containsExactly(1, 3, 6, 7);
        assertThat(ids("diff", ",deleted")).containsExactly(8, 9, 10, 11, 12);
        assertThat(rows("diff")).hasSize(11).contains("4,小爱2,93,1,changed", "5,张三2,94,1,changed");
        assertThat(rows("inner")).hasSize(6).contains("4,小爱,93,1,4,小爱2,93,1");
        assertThat(rows("full")).hasSize(11).containsAll(rows("inner")).contains("8,赵六,97,1,,,,");
        assertThat(rows("ages"))
                .satisfiesExactlyInAnyOrder(
                        row -> assertThat(row).matches("1,97,90,93\\.857142\\d*,7"),
                        row -> assertThat(row).matches("2,23,22,22\\.50*,2"),
                        row -> assertThat(row).matches("3,23,22,22\\.50*,2"));
        assertThat(ids("named", ",true")).containsExactly(1, 5);
        assertThat(rows("javascript"))
                .anyMatch(row -> row.matches("1,小明,90,1,190,\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:.*"))
                .anyMatch(row -> row.startsWith("3,小兰,92,1,376,"));
        assertThat(rows("java")).hasSize(11).contains("1,小明123,90,1,190");
    }

    private List<String> rows(String step) throws IOException {
        return installed.read("out/" + step + ".csv").lines().skip(1).toList();
    }

    private List<Integer> ids(String step, String ending) throws IOException {
        return rows(step).stream()
                .filter(row -> row.endsWith(ending))
                .map(row -> Integer.valueOf(row.substring(0, row.indexOf(','))))
                .sorted()
                .toList();
    }
}
