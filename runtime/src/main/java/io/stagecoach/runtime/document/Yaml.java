package io.stagecoach.runtime.document;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Map;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/** Reads YAML. Its errors never quote the file, which may hold passwords. */
public final class Yaml {
    private static final String NO_ANCHOR =
            "a value that starts with * names an anchor, and there is no such anchor; put text in quotes";

    private Yaml() {}

    public static Node read(String text) {
        YAMLFactory factory = new YamlParsers();
        factory.enable(YAMLParser.Feature.EMPTY_STRING_AS_NULL);
        try (JsonParser parser = factory.createParser(new StringReader(text))) {
            return NodeReader.read(parser, text.lines().toList());
        } catch (JsonProcessingException e) {
            throw explain(e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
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

    private static DocumentException explain(JsonProcessingException failure) {
        if (failure.getCause() instanceof MarkedYAMLException marked) {
            Mark mark = marked.getProblemMark();
            return new DocumentException(
                    String.valueOf(marked.getProblem()).matches("found character '[@`%].*")
                            ? "a value that starts with @, ` or % must be in quotes"
                            : "while scanning an alias".equals(marked.getContext())
                                    ? NO_ANCHOR
                                    : "this is not valid YAML: " + marked.getProblem(),
                    new Position(mark.getLine() + 1, mark.getColumn() + 1));
        }
        JsonLocation location = failure.getLocation();
        String problem = failure.getOriginalMessage();
        return new DocumentException(
                problem.startsWith("invalid alias") ? NO_ANCHOR : "this is not valid YAML: " + problem,
                location == null ? Position.NONE : new Position(location.getLineNr(), location.getColumnNr()));
    }
}
