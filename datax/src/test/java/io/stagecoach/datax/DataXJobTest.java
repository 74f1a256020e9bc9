package io.stagecoach.datax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class DataXJobTest {
    private static final String READER = """
            {name: 'mysqlreader', parameter: {username: 'etl', password: 'hunter2', column: ['id'], where: 'day = "$day" and p = "${env:X}"',
              connection: [{table: ['t_[09-11]'], jdbcUrl: ['jdbc:mysql://db/shop?password=sesame&serverTimezone=GMT%2B9&useSSL=true']}]}}""";
    private static final String WRITER = "{name: 'streamwriter'}";

    private static DataXJob job(String setting, String reader, String writer) {
        return parse(
                "{job: {setting: {%s},\ncontent: [{reader: %s,\nwriter: %s}]}}".formatted(setting, reader, writer));
    }

    private static DataXJob parse(String text) {
        return DataXJob.parse(text, Path.of("job.json"), Variables.parse("-Dday='2 Jan'"), Path.of("/data"));
    }

    @Test
    void thePrintedPipelineHasNoPasswords() {
        assertThat(job("speed: {record: 500}", READER, WRITER).toYaml(Path.of("dirty.jsonl")))
                .doesNotContain("hunter2", "sesame", "serverTimezone")
                .contains(
                        "${env:READER_PASSWORD}",
                        "password=${env:READER_URL_PASSWORD}&sslMode=trust",
                        "GMT+09:00",
                        "rowsPerSecond: 500")
                .contains("- t_09\n", "- t_11\n", "2 Jan", "$${env:X}");
    }

    @Test
    void everyProblemIsNamedAtItsPlace() {
        assertThatThrownBy(() -> job(
                        "speed: {chanel: 2}",
                        READER.replace("where", "were"),
                        "{name: 'hdfswriter', parameter: {x: 1}}"))
                .isInstanceOfSatisfying(
                        InvalidJobException.class, e -> assertThat(e.problems()).hasSize(3))
                .hasMessageContainingAll(
                        "job.json:1:26: \"chanel\" of speed is not supported. Did you mean \"channel\"",
                        "\"were\" of mysqlreader",
                        "\"hdfswriter\", which is not supported");
    }

    @Test
    void anUnsetVariableIsRefusedWhereItWouldChooseTheRows() {
        for (String reference : List.of("${dya}", "$dya")) {
            assertThatThrownBy(() -> job("", READER.replace("$day", reference), WRITER))
                    .hasMessageContaining("\"where\" of mysqlreader has " + reference + ", which has no value");
        }
        assertThatThrownBy(() -> job("", READER.replace("t_[09-11]", "t_${n}"), WRITER))
                .hasMessageContaining("\"table\" of a connection of mysqlreader has ${n}");
    }

    @Test
    void otherDollarsStayAsTheyAre() {
        String sql = "v$session $1 $$x $body$ $.a $kept";
        String text = "{job: {content: [{reader: %s, writer: %s, transformer: [%s]}]}}"
                .formatted(
                        READER.replace("$day", sql).replace("hunter2", "a${b}"),
                        WRITER,
                        "{name: 'dx_pad', parameter: {columnIndex: 0, paras: ['l', 9, '${pad}']}}");

        DataXJob job = DataXJob.parse(text, Path.of("job.json"), Map.of("kept", "$kept"), Path.of("/data"));

        assertThat(job.toYaml(Path.of("d"))).contains(sql);
        assertThat(job.notes()).singleElement().asString().contains("\"paras\" of dx_pad keeps ${pad} as it is");
    }

    @Test
    void aDigestThatDataXWouldTakeForAnotherIsRefused() {
        String digest =
                ", transformer: [{name: 'dx_digest', parameter: {columnIndex: 0, paras: ['MD5', 'TOUPPERCASE']}}]";

        assertThatThrownBy(() -> job("", READER, WRITER + digest))
                .hasMessageContainingAll("\"MD5\", which DataX takes for sha1", "takes for toLowerCase");
    }

    @Test
    void writerTablesMustPairWithTheReaders() {
        String writer =
                "{name: 'mysqlwriter', parameter: {column: ['id'], connection: [{table: ['a,b'], jdbcUrl: 'jdbc:mysql://db/x'}]}}";
        assertThatThrownBy(() -> job("", READER, writer))
                .hasMessageContaining("names 2 tables, which must pair with the reader's 3");
        assertThatThrownBy(() -> job("", READER.replace("09-11", "0-999999999"), WRITER))
                .hasMessageContaining("more than 10000 tables");
    }

    @Test
    void limitsOfTheJobAndOfAChannelSetTheChannels() {
        String text = """
                {core: {transport: {channel: {speed: {record: 100}}}}, job: {setting: {speed: {channel: 9, record: 350}}, content: [{writer: %s,
                  reader: {name: 'streamreader', parameter: {sliceRecordCount: 5, column: [{value: 'a'}]}}}]}}""";
        assertThat(parse(text.formatted(WRITER)).toYaml(Path.of("d")))
                .contains("rows: 15", "rowsPerSecond: 300", "parallelism: 3");
    }

    @Test
    void looseJsonReadsAsTheStrictWould() {
        LooseJson json =
                new LooseJson("/* c */ {a: [1, 'x\\x41\\u0042' \"http://y\",, null, true,], // d\n 'a2': \"1\" b: {}}");
        assertThat(json.strict(json.read()))
                .isEqualTo("{\"a\": [1, \"xAB\", \"http://y\", null, true], \"a2\": \"1\", \"b\": {}}");
        assertThatThrownBy(() -> parse("[".repeat(100_000))).hasMessageContaining("nested 100 deep");
        assertThatThrownBy(() -> job("speed: {channel: " + "1".repeat(1001) + "}", READER, WRITER))
                .hasMessageContaining("1000 characters at most");
    }

    @Test
    void anyLineEndClosesACommentAndPastedSpacesAreSpaces() {
        String text = "// nightly\r{\u3000job\u00a0: {content: [{reader: %s, writer: %s}]}}".formatted(READER, WRITER);

        assertThat(DataXJob.isJob(text)).isTrue();
        assertThat(parse(text).toYaml(Path.of("d")))
                .isEqualTo(job("", READER, WRITER).toYaml(Path.of("d")));
    }

    @Test
    void aConstantThatIsNotOfItsTypeIsRefused() {
        String reader = """
                {name: 'streamreader', parameter: {sliceRecordCount: 1, column: [
                  {type: 'bool', value: 1}, {type: 'double', value: %s}, {type: 'date', value: '6.5.2024'}]}}""";

        assertThatThrownBy(() -> job("", reader.formatted("1".repeat(1001)), WRITER))
                .hasMessageContainingAll("is no bool", "is no double", "is no date of the form yyyy-MM-dd HH:mm:ss");
    }

    @Test
    void aDamagedJobIsRefusedWithoutItsPassword() {
        String sound = "{job: {content: [{reader: %s, writer: %s}]}}".formatted(READER, WRITER);
        SplittableRandom random = new SplittableRandom(7);
        int refused = 0;
        for (int round = 0; round < 2000; round++) {
            int at = random.nextInt(sound.length());
            char unit = "{}[]',:\\/*$ 0".charAt(random.nextInt(13));
            try {
                String unused = parse(sound.substring(0, at) + unit + sound.substring(at + random.nextInt(2)))
                        .toYaml(Path.of("d"));
            } catch (InvalidJobException e) {
                assertThat(e.getMessage()).doesNotContain("hunter2");
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(500);
    }

    @Test
    void aPipelineInJsonIsNoJob() {
        assertThat(DataXJob.isJob("// nightly\n{\"job\" : {}}")).isTrue();
        assertThat(DataXJob.isJob("{\"stages\": [{\"type\": \"compute\", \"fields\": {\"job\": {}}}]}"))
                .isFalse();
    }
}
