package io.stagecoach.runtime.pipeline;

import io.stagecoach.runtime.document.Node;
import io.stagecoach.runtime.document.Yaml;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** A pipeline as it was written. Nothing is read or checked until it is run, checked or previewed. */
public final class Pipeline {
    public static final int MAX_FILE_BYTES = 3 << 20;

    private final String label;
    private final String defaultName;
    private final Path folder;
    private final Map<String, String> parameters;
    private final Text text;
    private final Attachments attachments;
    private Screen screen = Screen.NONE;

    /** Yields the document. */
    interface Text {
        Node read() throws IOException;
    }

    Pipeline(String label, String defaultName, Path folder, Map<String, String> parameters, Text text) {
        this(label, defaultName, folder, parameters, text, Attachments.NONE);
    }

    Pipeline(
            String label,
            String defaultName,
            Path folder,
            Map<String, String> parameters,
            Text text,
            Attachments attachments) {
        this.attachments = attachments;
        this.label = label;
        this.defaultName = defaultName;
        this.folder = folder.toAbsolutePath().normalize();
        this.parameters = Map.copyOf(parameters);
        this.text = text;
    }

    /** The pipeline in a YAML file, with the values of its parameters. */
    public static Pipeline read(Path file, Map<String, String> parameters) {
        String name = String.valueOf(file.getFileName());
        return new Pipeline(
                file.toString(),
                name.lastIndexOf('.') > 0 ? name.substring(0, name.lastIndexOf('.')) : name,
                file.resolveSibling(""),
                parameters,
                () -> Yaml.read(readText(file)));
    }

    /** The pipeline in YAML text, whose relative paths start at {@code folder}. */
    public static Pipeline parse(String yaml, Path folder, Map<String, String> parameters) {
        return new Pipeline("pipeline", "pipeline", folder, parameters, () -> Yaml.read(yaml));
    }

    /** The pipeline in a document that stands for the file. */
    public static Pipeline of(Node document, Path file, Map<String, String> parameters) {
        Pipeline named = read(file, parameters);
        return new Pipeline(
                String.valueOf(file.getFileName()), named.defaultName, named.folder, parameters, () -> document);
    }

    /** This pipeline, with its references to variables and files judged by the screen. */
    public Pipeline screenedBy(Screen judge) {
        Pipeline copy = new Pipeline(label, defaultName, folder, parameters, text, attachments);
        copy.screen = judge;
        return copy;
    }

    /** This pipeline, with a further listener on some of its stages. */
    public Pipeline watchedBy(RowListener listener, List<String> stages) {
        List<Map.Entry<String, RowListener>> all = new ArrayList<>(attachments.listeners());
        stages.forEach(stage -> all.add(Map.entry(stage, listener)));
        return new Pipeline(label, defaultName, folder, parameters, text, new Attachments(attachments.stages(), all))
                .screenedBy(screen);
    }

    /** Starts a pipeline that a program puts together. */
    public static PipelineBuilder named(String name) {
        return new PipelineBuilder(name);
    }

    /** The file's name, or whatever else messages call this pipeline. */
    public String label() {
        return label;
    }

    /** The pipeline's name, unless it has a {@code name} setting. */
    public String defaultName() {
        return defaultName;
    }

    public Attachments attachments() {
        return attachments;
    }

    Screen screen() {
        return screen;
    }

    Path folder() {
        return folder;
    }

    Map<String, String> parameters() {
        return parameters;
    }

    Node document() throws IOException {
        return text.read();
    }

    /** A pipeline file, or a file that one refers to. */
    public static String readText(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_FILE_BYTES + 1);
            if (bytes.length > MAX_FILE_BYTES) {
                throw new IOException("it is larger than 3 MB");
            }
            StringWriter decoded = new StringWriter();
            new UnicodeReader(new ByteArrayInputStream(bytes)).transferTo(decoded);
            return decoded.toString();
        }
    }
}
