package io.stagecoach.runtime.document;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.util.StringQuotingChecker;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.stream.Collectors;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.reader.ReaderException;

/** Reads YAML. Its errors never quote the file, which may hold passwords. */
public final class Yaml {
    private Yaml() {}

    public static Node read(String text) {
        try {
            return new YamlReader(text).read();
        } catch (MarkedYAMLException e) {
            throw new DocumentException(explain(e, text), YamlReader.positionOf(e.getProblemMark()));
        } catch (ReaderException e) {
            int index = Math.max(0, text.indexOf(e.getCodePoint()));
            throw new DocumentException(
                    "the character U+%04X is not allowed in YAML".formatted(e.getCodePoint()),
                    new Position(
                            (int) text.substring(0, index + 1).lines().count(), index - text.lastIndexOf('\n', index)));
        } catch (YAMLException e) {
            throw new DocumentException("this is not valid YAML: " + e.getMessage(), Position.NONE);
        }
    }

    /** Writes what {@link Json#write} does. */
    public static String write(Map<String, ?> document) {
        return write(document, false);
    }

    /** The same for people to read, with quotes only where they are needed. */
    public static String writePlain(Map<String, ?> document) {
        return write(document, true);
    }

    private static String write(Map<String, ?> document, boolean plain) {
        YAMLFactory factory = YAMLFactory.builder()
                .configure(YAMLGenerator.Feature.MINIMIZE_QUOTES, plain)
                .stringQuotingChecker(new StringQuotingChecker.Default() {
                    private static final long serialVersionUID = 1;

                    @Override
                    public boolean needToQuoteName(String name) {
                        return super.needToQuoteName(name)
                                || YamlReader.slipIn(name).isPresent();
                    }

                    @Override
                    public boolean needToQuoteValue(String value) {
                        return super.needToQuoteValue(value)
                                || YamlReader.slipIn(value).isPresent();
                    }
                })
                .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER, YAMLGenerator.Feature.SPLIT_LINES)
                .enable(YAMLGenerator.Feature.INDENT_ARRAYS_WITH_INDICATOR)
                .build();
        StringWriter text = new StringWriter();
        try (JsonGenerator out = factory.createGenerator(text)) {
            Json.write(document, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static String explain(MarkedYAMLException failure, String text) {
        String problem = String.valueOf(failure.getProblem());
        if (problem.matches("found character '[@`%].*")) {
            return "a value that starts with @, ` or % must be in quotes";
        } else if (problem.startsWith("found character '\\t")) {
            return "there is a tab here; use spaces";
        } else if ("while scanning an alias".equals(failure.getContext())) {
            return YamlReader.NO_ANCHOR;
        } else if (problem.startsWith("found unknown escape")) {
            return "a backslash in double quotes starts an escape; put a path or pattern in single quotes";
        } else if (problem.endsWith("but got {")) {
            return "inside braces or brackets, a value with ${...} must be in quotes";
        }
        // The parser stumbles on the line after a colon that it did not see.
        String near = text.lines()
                .skip(Math.max(0, failure.getProblemMark().getLine() - 1))
                .limit(2)
                .collect(Collectors.joining());
        return "this is not valid YAML: " + problem
                + near.chars()
                        .filter(YamlReader::isOddSpace)
                        .mapToObj(odd -> ". Here or just above, " + YamlReader.oddSpace(odd))
                        .findFirst()
                        .orElse(near.contains("：") ? ". Here or just above, a colon is a wide one" : "");
    }
}
