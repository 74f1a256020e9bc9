package io.stagecoach.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.samskivert.mustache.Escapers;
import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOUtils;

/** Writes job files from the Mustache templates that lie beside this class, in a folder for each tool. */
final class Templates {
    private Templates() {}

    /** Writes the tool's template {@code name} to the same name under {@code directory}, and returns that path. */
    static String write(Tool tool, String name, Job job, Path directory) throws IOException {
        String template = IOUtils.toString(Templates.class.getResource(tool.templates() + "/" + name), UTF_8);
        Path file = directory.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, render(name, template, job, tool)).toString();
    }

    /** Values are escaped for a string literal of the language that the name's extension implies. Names that
     * {@code values} lacks are looked up in {@code others}. */
    static String render(String name, String template, Object values, Object others) {
        Mustache.Escaper escaper = switch (FilenameUtils.getExtension(name)) {
            case "json", "yaml", "conf" ->
                text -> new String(JsonStringEncoder.getInstance().quoteAsString(text));
            case "hpl" -> Escapers.simple(new String[] {"&", "&amp;"}, new String[] {"<", "&lt;"});
            default -> Escapers.NONE;
        };
        StringWriter text = new StringWriter();
        Mustache.compiler().withEscaper(escaper).compile(template).execute(values, others, text);
        return text.toString();
    }
}
