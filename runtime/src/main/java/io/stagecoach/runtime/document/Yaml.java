package io.stagecoach.runtime.document;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.util.StringQuotingChecker;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.reader.ReaderException;

/** Reads YAML. Its errors never quote the file, which may hold passwords. */
public final class Yaml {
    private static final Pattern NAME_WITH_VALUE = Pattern.compile("(?is)^(password\\W?+|[^:：=;\\h]*+[:：=;\\h]).+");

    private Yaml() {}

    /** A name as a message may quote it. Without a colon and a space, a value ends up in its name, and may be a password. */
    public static String shown(String name) {
        return NAME_WITH_VALUE.matcher(name).replaceFirst("$1...");
    }

    public static Node read(String text) {
        try {
            return new YamlReader(text).read();
        } catch (MarkedYAMLException e) {
            throw new YamlSlips(e, text).explain();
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
                                || YamlReader.slipIn(name).isPresent()
                                || Overruns.looksLikePassword(name);
                    }

                    @Override
                    public boolean needToQuoteValue(String value) {
                        return super.needToQuoteValue(value)
                                || YamlReader.slipIn(value).isPresent()
                                || Overruns.looksLikePassword(value);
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
}
