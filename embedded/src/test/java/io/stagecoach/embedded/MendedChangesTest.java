package io.stagecoach.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.runtime.pipeline.Pipeline;
import io.stagecoach.runtime.pipeline.PipelineBuilder;
import io.stagecoach.testservers.Database;
import io.stagecoach.testservers.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Changes that became error rows in a file, and are loaded from it again. */
class MendedChangesTest extends Hosting {
    private Database database;

    @BeforeEach
    void createTable() {
        database = Servers.postgres().newDatabase();
        database.execute(
                "CREATE TABLE stock (id int PRIMARY KEY, units int CHECK (units >= 0), name text)",
                "INSERT INTO stock SELECT i, 0, 'old' FROM generate_series(1, 3) AS i");
    }

    @AfterEach
    void dropTable() {
        database.close();
    }

    @ParameterizedTest
    @CsvSource({"csv,true", "csv,false", "jsonl,true", "jsonl,false"})
    void aChangedKeyThatIsStillBadKeepsItsOldRow(String format, boolean setOperation) throws IOException {
        write("changes.csv", "op,id,old_id,units,name\nU,10,1,abc,a\nU,20,2,-2,b\nU,30,3,-3,c\n");
        succeed(load("changes.csv", true, "first." + format));
        write("mended." + format, read("first." + format).replace("-2", "2"));

        succeed(load("mended." + format, setOperation, "second." + format));

        assertThat(ids()).isEqualTo("1,3,20");
        write("last." + format, read("second." + format).replace("abc", "1").replace("-3", "3"));
        succeed(load("last." + format, setOperation, "third." + format));
        assertThat(ids()).isEqualTo("10,20,30");
    }

    @Test
    void aChangedKeyNeedsNoErrorFieldThatOtherRowsHave() throws IOException {
        String fields =
                "\"error_stage\":\"s\",\"error_code\":\"bad-operation\",\"error_field\":null,\"error_message\":\"m\"";
        write("mixed.jsonl", """
                {"op":"U","id":10,"old_id":1,"units":1,"name":"a",%1$s}
                {"op":"D","id":2,"units":1,"name":"b",%1$s,"error_operation":"delete"}
                """.formatted(fields));

        succeed(load("mixed.jsonl", true, "errors.jsonl"));

        assertThat(ids()).isEqualTo("3,10");
    }

    @Test
    void anUpdateThatLackedAFieldDoesNotEmptyItByWayOfCsv() throws IOException {
        write("changes.jsonl", """
                {"op":"U","id":1,"old_id":null,"units":-1,"name":"a"}
                {"op":"U","id":2,"old_id":null,"units":-1}
                """);
        succeed(load("changes.jsonl", true, "first.csv"));
        write("mended.csv", read("first.csv").replace("-1", "1"));

        assertThat(stagecoach
                        .run(load("mended.csv", false, "second.csv").build())
                        .message())
                .contains("fill them in");
        assertThat(database.rows("SELECT DISTINCT name FROM stock")).containsExactly(List.of("old"));
    }

    private PipelineBuilder load(String file, boolean setOperation, String errors) {
        PipelineBuilder pipeline = Pipeline.named(file)
                .setting("errorLimit", Map.of("percent", 100))
                .stage("in", "file-source")
                .option("path", folder.resolve(file).toString());
        if (setOperation) {
            pipeline.stage("changes", "set-operation")
                    .option("field", "op")
                    .option("keyBefore", Map.of("id", "old_id"));
        }
        return table(pipeline, "out", "jdbc-target", database, "stock")
                .stage("rejects", "file-target")
                .input("out.errors")
                .option("path", folder.resolve(errors).toString());
    }

    private String ids() {
        return database.value("SELECT string_agg(id::text, ',' ORDER BY id) FROM stock");
    }

    private void write(String file, String text) throws IOException {
        Files.writeString(folder.resolve(file), text);
    }

    private String read(String file) throws IOException {
        return Files.readString(folder.resolve(file));
    }
}
