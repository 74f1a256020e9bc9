package io.stagecoach.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.BatchBuilder;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CsvPropertiesTest {
    private static final List<String> PIECES = List.of(
            "a",
            "word word word",
            "7",
            "é",
            "😀",
            ",",
            ";",
            "|",
            "\t",
            "\"",
            "\n",
            "\r",
            "\r\n",
            " ",
            "'",
            "=",
            "-",
            "+",
            "@",
            "\\N",
            "#",
            "NA",
            "\0");

    private static String text(Random random) {
        StringBuilder text = new StringBuilder();
        for (int left = random.nextInt(4); left > 0; left--) {
            text.append(PIECES.get(random.nextInt(PIECES.size())));
        }
        return text.toString();
    }

    @Test
    void tokenizerFindsTheFieldsThatWereWrittenAndThatFastCsvFinds() throws IOException {
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            char delimiter = ",;\t|".charAt(random.nextInt(4));
            // FastCSV can lose a record that has a lone carriage return in quotes.
            boolean compared = seed % 2 == 0;
            List<List<String>> rows = new ArrayList<>();
            StringBuilder csv = new StringBuilder();
            for (int left = random.nextInt(seed % 25 == 0 ? 5000 : 15); left > 0; left--) {
                List<String> row = Stream.generate(() -> text(random))
                        .map(value -> compared ? value.replaceAll("\r(?!\n)", "") : value)
                        .limit(1 + random.nextInt(20))
                        .toList();
                rows.add(row);
                csv.append(line(row, delimiter, random));
                csv.append(
                        left == 1 && random.nextBoolean()
                                ? ""
                                : List.of("\n", "\r\n", "\r").get(random.nextInt(3)));
            }
            InputStream bytes = Reading.trickle(csv.toString().getBytes(UTF_8), random);
            Input input = new Input("in", new Utf8Input(bytes, UTF_8, 0), Rejects.IGNORE);
            CsvTokenizer tokens = new CsvTokenizer(input, String.valueOf(delimiter), Reading.USUAL);
            List<List<String>> found = new ArrayList<>();
            while (tokens.next()) {
                found.add(
                        IntStream.range(0, tokens.count).mapToObj(tokens::field).toList());
            }
            assertThat(found).as("seed %d", seed).isEqualTo(rows);
            assertThat(input.line - 1).isEqualTo(csv.toString().lines().count());
            if (compared) {
                assertThat(found).as("seed %d", seed).isEqualTo(byFastCsv(csv.toString(), delimiter));
            }
        }
    }

    private static String line(List<String> row, char delimiter, Random random) {
        List<String> fields = new ArrayList<>();
        for (String value : row) {
            boolean bare = row.size() > 1
                    && random.nextBoolean()
                    && value.chars().noneMatch(unit -> ("\"\r\n" + delimiter).indexOf(unit) >= 0);
            fields.add(bare ? value : '"' + value.replace("\"", "\"\"") + '"');
        }
        return String.join(String.valueOf(delimiter), fields);
    }

    private static List<List<String>> byFastCsv(String csv, char delimiter) throws IOException {
        try (var library = de.siegmar.fastcsv.reader.CsvReader.builder()
                .fieldSeparator(delimiter)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .ofCsvRecord(csv)) {
            return library.stream().map(record -> record.getFields()).toList();
        }
    }

    @Test
    void whatIsWrittenReadsBackTheSameAndRunsNoFormula() throws IOException {
        for (int seed = 0; seed < 2000; seed++) {
            Random random = new Random(seed);
            List<String> header = List.of("=a", "b;c", "d").subList(random.nextInt(3), 3);
            List<List<Object>> rows = new ArrayList<>();
            for (int left = random.nextInt(6); left > 0; left--) {
                rows.add(header.stream()
                        .<Object>map(name -> random.nextInt(3) == 0 ? null : text(random))
                        .toList());
            }
            String nullText = random.nextInt(4) == 0 ? "NA" : "";
            String delimiter = List.of(",", ",", "\t", ";", "|").get(random.nextInt(5));
            String csv = write(new CsvSyntax(delimiter, "\"", true, nullText, false), header, rows);

            Reading reading = Reading.csv(Reading.stream(csv), UTF_8, new CsvSyntax(null, "\"", true, nullText, false));
            assertThat(reading.cells()).as("seed %d: %s", seed, csv).isEqualTo(rows);
            assertThat(reading.rows())
                    .allSatisfy(row -> assertThat(row.keySet()).containsExactlyElementsOf(header));
            CsvSyntax asSpreadsheet = new CsvSyntax(delimiter, "\"", false, "", true);
            assertThat(Reading.csv(Reading.stream(csv), UTF_8, asSpreadsheet).cells().stream()
                            .flatMap(List::stream))
                    .noneMatch(cell -> cell != null && cell.toString().matches("(?s)\\s*([=@].+|[+-].*[^\\d,].*)"));
        }
    }

    @Test
    void onlyFormulasAreMarked() throws IOException {
        List<List<Object>> rows = Stream.of("=1+1", "@x", "-2+3", "'=x", "-5", "+1.5", "-1e-3", "-", "'tis", "", null)
                .map(value -> Arrays.<Object>asList(value))
                .toList();
        assertThat(write(Reading.USUAL, List.of("v"), rows))
                .isEqualTo("v\n'=1+1\n'@x\n'-2+3\n''=x\n-5\n+1.5\n-1e-3\n-\n'tis\n\"\"\n\\N\n");
        assertThat(write(new CsvSyntax(null, "\"", true, "", true), List.of("v"), rows))
                .isEqualTo("v\n=1+1\n@x\n-2+3\n'=x\n-5\n+1.5\n-1e-3\n-\n'tis\n\"\"\n\n");
    }

    private static String write(CsvSyntax syntax, List<String> header, List<List<Object>> rows) throws IOException {
        BatchBuilder batch = new BatchBuilder(
                Schema.of(header.stream().map(name -> Field.of(name, Type.TEXT)).toList()));
        for (List<Object> row : rows) {
            for (int column = 0; column < row.size(); column++) {
                batch.column(column).add(row.get(column));
            }
            batch.endRow();
        }
        CsvWriter writer = new CsvWriter(syntax, "\n", header, Reading.CONVERSION);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(writer.opening());
        writer.write(batch.build(), out);
        return out.toString(UTF_8);
    }
}
