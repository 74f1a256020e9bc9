package io.stagecoach.assembly;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The README and the pages under docs, and the fixtures for their examples. */
final class Manual {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^ *```(\\w*)\n(.*?)^ *```");
    private static final Path FIXTURES = Path.of("src/test/resources/manual");

    /** One fenced block. */
    record Example(String page, long line, String language, String text) {
        @Override
        public String toString() {
            return page + ":" + line;
        }
    }

    private Manual() {}

    static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(Path.of("../docs"))) {
            return Stream.concat(Stream.of(Path.of("../README.md")), docs.sorted())
                    .filter(page -> page.toString().endsWith(".md"))
                    .toList();
        }
    }

    static List<Example> examples() throws IOException {
        List<Example> examples = new ArrayList<>();
        for (Path page : pages()) {
            String text = Files.readString(page);
            BLOCK.matcher(text)
                    .results()
                    .forEach(block -> examples.add(new Example(
                            page.getFileName().toString(),
                            text.substring(0, block.start(2)).lines().count(),
                            block.group(1),
                            block.group(2))));
        }
        return examples;
    }

    static List<Example> examples(String language) throws IOException {
        return examples().stream()
                .filter(example -> example.language().equals(language))
                .toList();
    }

    static String page(String name) throws IOException {
        return Files.readString(Path.of("../docs", name));
    }

    /** The cells of the table with this header line, without that line. */
    static List<List<String>> table(String page, String header) throws IOException {
        List<List<String>> rows = page(page)
                .lines()
                .dropWhile(line -> !line.equals(header))
                .skip(2)
                .takeWhile(line -> line.startsWith("|"))
                .map(line -> Stream.of(line.substring(1).split("(?<!\\\\)\\|"))
                        .map(String::strip)
                        .toList())
                .toList();
        if (rows.isEmpty()) {
            throw new AssertionError(page + " has no table " + header);
        }
        return rows;
    }

    /** What stands in backquotes. */
    static List<String> code(String text) {
        return Pattern.compile("`([^`]+)`")
                .matcher(text)
                .results()
                .map(span -> span.group(1))
                .toList();
    }

    static boolean hasFixture(String name) {
        return Files.exists(FIXTURES.resolve(name));
    }

    static String fixture(String name) {
        try {
            return Files.readString(FIXTURES.resolve(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
