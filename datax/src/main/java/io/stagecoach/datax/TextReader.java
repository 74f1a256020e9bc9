package io.stagecoach.datax;

import io.stagecoach.runtime.document.Node;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Translates txtfilereader. */
final class TextReader {
    private TextReader() {}

    /** A source for each path. */
    static List<Draft> sources(Section reader, Path folder) {
        List<Draft> stages = new ArrayList<>();
        Section csv = reader.section("csvReaderConfig");
        csv.accept("safetySwitch", "captureRawRecord");
        reader.choice("fileFormat", "csv", "csv", "text");
        String delimiter = reader.text("fieldDelimiter").orElse(",");
        String quote = csv.text("textQualifier").orElse("\"");
        String compression = reader.choice("compress", "none", "none", "gzip", "bzip2", "zip");
        Draft options = new Draft("", reader)
                .with("format", "csv")
                .with("compression", compression)
                .with("encoding", reader.word("encoding"))
                .with("ragged", true)
                .with("delimiter", csv.text("delimiter").orElse(delimiter))
                .with(
                        "quote",
                        Optional.of(csv.flag("useTextQualifier", true) ? quote : "")
                                .filter(mark -> !mark.equals("\"")))
                .with("skipLines", Optional.of(1).filter(one -> reader.flag("skipHeader", false)))
                .when(csv.flag("trimWhitespace", true), "trim")
                .when(!csv.flag("skipEmptyRecords", true), "keepBlankRows");
        for (String path : new LinkedHashSet<>(reader.words("path"))) {
            Draft stage = new Draft("file-source", reader).with("path", glob(path, folder));
            options.options.forEach(stage::with);
            stages.add(stage);
        }
        if (stages.isEmpty()) {
            reader.missing("path");
        }
        return stages;
    }

    /** In DataX a folder stands for all that is below it, and a star reaches into folders. */
    private static String glob(String given, Path folder) {
        Path path = folder.resolve(given);
        if (Files.isDirectory(path)) {
            return path.resolve("**").toString();
        }
        return path.toString().replaceAll("\\*+", "**").replace("/**/", "/*/**/");
    }

    /** The stage that makes the job's columns of the sources' text, unless they are that already. */
    static Optional<Draft> columns(Section reader, Times times) {
        List<Node> items = reader.items("column");
        boolean all = items.size() == 1
                && items.get(0) instanceof Node.Scalar only
                && only.text().equals("*");
        List<Map<String, Object>> columns = all
                ? List.of()
                : reader.sections("column").stream().map(TextReader::column).toList();
        Draft stage =
                new Draft("dx-columns", reader).with("columns", columns).with("nullText", reader.text("nullFormat"));
        if (columns.stream().anyMatch(column -> "date".equals(column.get("type")) && !column.containsKey("format"))) {
            stage.with("text", times.forReading());
        }
        return stage.options.isEmpty() ? Optional.empty() : Optional.of(stage);
    }

    private static Map<String, Object> column(Section column) {
        column.accept("name");
        return new Draft("", column)
                .with("index", column.number("index"))
                .with("value", column.text("value"))
                .with("type", column.choice("type", "", "string", "long", "double", "boolean", "date"))
                .with("format", Times.pattern(column, "format"))
                .options;
    }
}
