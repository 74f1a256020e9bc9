package io.stagecoach.formats;

import static io.stagecoach.formats.Reading.csv;
import static io.stagecoach.formats.Reading.row;
import static io.stagecoach.formats.Reading.stream;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stagecoach.api.Batch;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.input.CircularInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvReaderTest {
    private static final List<Map<String, Object>> CLEAN =
            List.of(row("id", "007", "name", "Ann"), row("id", "2", "name", "Bo"));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,name\n007,Ann\n2,Bo\n",
                "id,name\r\n007,Ann\r\n2,Bo",
                "id,name\r007,Ann\r2,Bo\r",
                "\uFEFFid,name\n007,Ann\r\n2,Bo\n\n\n",
                "id;name\n007;Ann\n2;Bo\n",
                "id\tname\n007\tAnn\n2\tBo\n",
                "id|name\n007|Ann\n2|Bo\n",
                "sep=~\r\nid~name\r\n007~Ann\r\n2~Bo\r\n",
                "\"id\",\"name\"\n\"007\",\"Ann\"\n\"2\",\"Bo\"\n",
                "id, name\n007, Ann\n2, \"Bo\"\n",
                " id ,name \n007,Ann\n2,Bo\n",
                "\nid,name\n\n007,Ann\n   \n,\n2,Bo\n,\n,\n",
                "id,name,\n007,Ann,\n2,Bo,\n",
                "id,name\n007,Ann,\n2,Bo,\n",
                "id,name,\n007,Ann\n2,Bo\n",
                ",id,name\n,007,Ann\n,2,Bo\n",
                "Report,\n,\nid,name\n007,Ann\n2,Bo\n",
                "Report\nid;name\n007;Ann\n2;Bo\n",
                "# Exported: Jan 5, 2024, noon\n# Source: shop\nid,name\n007,Ann\n2,Bo\n"
            })
    void filesAsPeopleSaveThemGiveTheCleanRows(String text) throws IOException {
        Reading reading = csv(text);
        assertThat(reading.rows()).isEqualTo(CLEAN);
        assertThat(reading.errors()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void byteOrderMarkDecidesTheEncoding(String encoding) throws IOException {
        byte[] bytes = "\uFEFFid,name\n1,茶😀\n".getBytes(encoding);
        assertThat(csv(new ByteArrayInputStream(bytes), ISO_8859_1, Reading.USUAL)
                        .rows())
                .containsExactly(row("id", "1", "name", "茶😀"));
    }

    @Test
    void invalidBytesStopAtTheirLineUnlessTheEncodingIsNamed() throws IOException {
        byte[] bytes = ("id,name\n" + "1,a\n".repeat(20_000) + "2,Zoë\n").getBytes(ISO_8859_1);
        assertThatThrownBy(() -> csv(new ByteArrayInputStream(bytes), UTF_8, Reading.USUAL))
                .hasMessageContainingAll("in, line 20002", "`encoding`");
        assertThat(csv(new ByteArrayInputStream(bytes), ISO_8859_1, Reading.USUAL)
                        .rows())
                .endsWith(row("id", "2", "name", "Zoë"));
    }

    @Test
    void utf16WithoutAMarkAsksForTheEncoding() {
        byte[] bytes = "id,name\n1,a\n".getBytes(UTF_16LE);
        assertThatThrownBy(() -> csv(new ByteArrayInputStream(bytes), UTF_8, Reading.USUAL))
                .hasMessageContaining("`encoding`");
    }

    @Test
    void quotesTellEmptyTextFromNullAndHoldLineBreaks() throws IOException {
        assertThat(csv("id,s\n1,\"a\nb\"\n2,\n3,\"\"\n4,\"x\"\"y\"\n5, z \n6,5\" nail\n")
                        .rows())
                .extracting(row -> row.get("s"))
                .containsExactly("a\nb", null, "", "x\"y", " z ", "5\" nail");
    }

    @Test
    void textIsNeverTidied() throws IOException {
        String text = "Ann\u00a0Lee e\u0308 \u001b[0m\t\0";
        assertThat(csv("id,s\n1," + text + "\n").rows()).containsExactly(row("id", "1", "s", text));
    }

    @Test
    void codeFenceIsNeverTakenForData() throws IOException {
        Reading reading = csv("```csv\nid,name\n007,Ann\n2,Bo\n```\n");
        assertThat(reading.rows()).isEqualTo(CLEAN);
        assertThat(reading.errors()).extracting(row -> row.get("text")).containsExactly("```");
    }

    @Test
    void ambiguousValuesAndTotalsInTypedFieldsAreErrorRows() throws IOException {
        FieldTypes types = new FieldTypes(Map.of("day", FieldType.DATE, "sum", FieldType.DECIMAL), null, null);
        Reading reading =
                csv("day;sum\n31 Jan 2024;12,5\n02/01/2024;1\n;7,125\nTotal;20\n", CsvOptions.of(Reading.USUAL), types);
        assertThat(reading.rows())
                .containsExactly(row("day", LocalDate.of(2024, 1, 31), "sum", new BigDecimal("12.5")));
        assertThat(reading.errors()).hasSize(3).asString().contains("`dateFormat`", "`decimalSeparator`", "Total");
    }

    @Test
    void badRowsKeepTheirTextAndLine() throws IOException {
        Reading reading = csv("id,s\n1,\"a\r\nb\"\n2\n3,c,d\n4,\"e\"f\n5,Smith,\n6,g\n");
        assertThat(reading.rows()).extracting(row -> row.get("id")).containsExactly("1", "6");
        assertThat(reading.errors())
                .extracting(row -> row.get("line") + " " + row.get("text"))
                .containsExactly("4 2", "5 3,c,d", "6 4,\"e\"f", "7 5,Smith,");
        assertThat(reading.batches().get(reading.batches().size() - 1).row(0).origin())
                .isEqualTo("row 6 of in");
    }

    @Test
    void unclosedQuoteFails() {
        assertThatThrownBy(() -> csv("id,s\n1,a\n2,\"b\n3,c\n")).hasMessageContainingAll("line 3", "quote");
    }

    @Test
    void unclearStartsAreRefusedWithTheOptionThatSettlesThem() {
        assertThatThrownBy(() -> csv("name\nSmith, John\nDoe, Jane\n"))
                .hasMessageContainingAll("skipLines: 1", "`delimiter`");
        assertThatThrownBy(() -> csv("amount\n1,5\n2,5\n")).hasMessageContaining("`delimiter`");
        assertThatThrownBy(() -> csv("Who,,What\nid,name,sum\n1,a,2\n")).hasMessageContaining("skipLines: 1");
        assertThatThrownBy(() -> csv("a;b,c\n1;2,3\n")).hasMessageContaining("`delimiter`");
        assertThatThrownBy(() -> csv("id,id\n1,2\n")).hasMessageContainingAll("two columns \"id\"", "`columns`");
    }

    @Test
    void columnWithValuesButNoNameIsNumbered() throws IOException {
        assertThat(csv(",name\n0,a\n").rows()).containsExactly(row("column_1", "0", "name", "a"));
    }

    @Test
    void commasInValuesDoNotOutvoteTheHeadersSemicolons() throws IOException {
        assertThat(csv("id;sum\n1;1,5\n2;2,5\n").rows())
                .extracting(row -> row.get("sum"))
                .containsExactly("1,5", "2,5");
    }

    @Test
    void optionsDescribeWhatCannotBeRecognised() throws IOException {
        CsvOptions options =
                new CsvOptions(new CsvSyntax("§§", "", false, "NA", true), List.of("a", "b"), 2, true, true);
        assertThat(csv("one \"\ntwo\n\"x§ §§ NA\n\n'=1§§2\n", options, FieldTypes.NONE)
                        .rows())
                .containsExactly(row("a", "\"x§", "b", null), row("a", null, "b", null), row("a", "'=1", "b", "2"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id;sum\n1;1.234\n",
                "id;sum\n1; -1.234 \n2;12.5\n3;1.234,50\n",
                "id;sum\n1;€1.234\n",
                "id;sum\n1;1.234-\n",
                "id,sum\n1,1.234\n2,1.234.567\n",
                "id,sum\n1,1.234\n2,\"1\u00a0234,5\"\n",
                "id,sum\n1,(1.234)\n2,\"(1.234,50)\"\n",
                "id\tsum\n1\t1.234\n2\t12,5\n",
                "price,sum\n\"12,50\",1.234\n"
            })
    void thousandsPointNeverPassesWhereDecimalsHaveCommas(String text) {
        assertThatThrownBy(() -> csv(text)).hasMessageContainingAll("line 2", "1.234", "decimalSeparator");
    }

    @Test
    void decimalCommaFarBelowAThousandsPointStillStopsTheRun() {
        String text = "id,sum\n1,1.234\n" + "2,7\n".repeat(5000) + "3,\"1.234,50\"\n";
        assertThatThrownBy(() -> csv(text)).hasMessageContainingAll("line 2:", "line 5003 has 1.234,50");
    }

    @Test
    void columnWithItsOwnDecimalPointsIsNotInDoubt() throws IOException {
        assertThat(csv("id;sum\n1;1.234\n2;0.125\n").rows()).hasSize(2);
        assertThat(csv("id,sum\n1,1.234\n").rows()).hasSize(1);
    }

    @Test
    void typesApplyTheDateFormatAndDecimalSeparator() throws IOException {
        FieldTypes types = new FieldTypes(
                Map.of(
                        "day",
                        FieldType.DATE,
                        "at",
                        FieldType.TIMESTAMP,
                        "sum",
                        FieldType.DECIMAL,
                        "code",
                        FieldType.TEXT),
                "dd/MM/yyyy",
                ",");
        Reading reading = csv("""
                day;at;sum;code
                01/02/2024;01/02/2024 10:30:00;1.234;1.234
                ;;-1 234,50;
                30/02/2024;;1;
                ;;12.5;
                """, CsvOptions.of(Reading.USUAL), types);
        assertThat(reading.cells())
                .containsExactly(
                        List.of(
                                LocalDate.of(2024, 2, 1),
                                LocalDateTime.of(2024, 2, 1, 10, 30),
                                new BigDecimal("1234"),
                                "1.234"),
                        Arrays.asList(null, null, new BigDecimal("-1234.50"), null));
        assertThat(reading.errors()).extracting(row -> row.get("sum")).containsExactlyInAnyOrder("1", "12.5");
    }

    @ParameterizedTest
    @ValueSource(strings = {"dd/mm/yyyy", "YYYY-MM-DD", "dd/MM/yyyy hh:mm", "dd/MM"})
    void dateFormatThatLosesPartOfADateIsRefused(String pattern) {
        assertThatThrownBy(() -> new FieldTypes(Map.of("day", FieldType.DATE), pattern, null))
                .hasMessageContaining("`dateFormat`");
    }

    @Test
    void fieldOf64MegabytesIsRead() throws IOException {
        InputStream text = new SequenceInputStream(Collections.enumeration(
                List.of(stream("id,s\n1,\""), new CircularInputStream(new byte[] {'x'}, 64 << 20), stream("\"\n"))));
        Input input = new Input("in", new Utf8Input(text, UTF_8, Utf8Input.ANY_LENGTH), Rejects.IGNORE);
        Batch batch = new CsvReader(input, CsvOptions.of(Reading.USUAL), FieldTypes.NONE).read(10);
        assertThat(batch.column(1).length(0)).isEqualTo(64 << 20);
    }

    @Test
    void endlessRecordIsRefusedAtTheLimit() {
        InputStream text = new SequenceInputStream(stream("id,s\n1,\""), new CircularInputStream(new byte[] {'x'}, -1));
        assertThatThrownBy(() -> csv(text, UTF_8, Reading.USUAL))
                .hasMessageContainingAll("line 2", "limit of " + (Limits.RECORD_BYTES >> 20) + " MB");
    }

    @Test
    void rowMayHaveAsManyFieldsAsTheLimit() throws IOException {
        String row = "1" + ",1".repeat(Limits.FIELDS - 1);
        CsvOptions options = CsvOptions.of(new CsvSyntax(null, "\"", false, "", false));
        assertThat(csv(row, options, FieldTypes.NONE).rows().get(0)).hasSize(Limits.FIELDS);
        assertThatThrownBy(() -> csv(row + ",1", options, FieldTypes.NONE))
                .hasMessageContaining("limit of 100000 fields");
        assertThatThrownBy(() -> csv(row + ",1")).hasMessageContaining("limit of 100000 fields");
    }

    @Test
    void valueMayHoldAnotherDelimiterMoreOftenThanThat() throws IOException {
        String value = "1,".repeat(Limits.FIELDS + 1);
        assertThat(csv("id\tpoints\n1\t" + value + "\n").rows()).containsExactly(row("id", "1", "points", value));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Sales report,,\nAs of,2024-01-01,\nid,name,n\n1,a,2\n2,b,3\n",
                "Sales report,,\nAs of,2024-01-01,\nid,2023,2024\n1,a,2\n2,b,3\n",
                "Sales report\nAs of,2024-01-01\nid,name,n\n1,a,2\n2,b,3\n",
                "Sales report\nAs of;2024-01-01\nid;name;n\n1;a;2\n2;b;3\n",
                "Region,North,\nYear,2024,\nid,name,n\n1,a,2\n2,b,3\n",
                "Region,North\nYear,2024\nid,name,n\n1,a,2\n2,b,3\n",
                "As of,2024-01-01\n\nid,name\n1,a\n2,b\n"
            })
    void titlesWithTwoCellsAskForSkipLines(String text) throws IOException {
        assertThatThrownBy(() -> csv(text)).hasMessageContaining("`skipLines: 2` if that is line 3");
        CsvOptions options = new CsvOptions(Reading.USUAL, List.of(), 2, false, false);
        assertThat(csv(text, options, FieldTypes.NONE).rows())
                .extracting(row -> row.get("id"))
                .containsExactly("1", "2");
    }

    @Test
    void titleBelowASkippedOneIsNotTakenForTheHeader() {
        assertThatThrownBy(() -> csv("Sales,,\nRegion,North,\nYear,2024,\nid,name,n\n1,a,2\n"))
                .hasMessageContaining("`skipLines: 3`");
    }
}
