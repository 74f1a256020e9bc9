package io.stagecoach.datax;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Translates txtfilewriter and streamwriter, each into a stage that makes lines and one that writes them. */
final class TextWriter {
    private TextWriter() {}

    static List<Draft> ofFiles(Section writer, Times times, Path folder) {
        Map<String, Object> spelling = times.forWriting();
        Optional<String> older = Times.pattern(writer, "format");
        Times.pattern(writer, "dateFormat")
                .or(() -> older)
                .ifPresent(pattern -> List.of("timestampFormat", "dateFormat", "timeFormat")
                        .forEach(kind -> spelling.put(kind, pattern)));
        List<String> header = writer.texts("header");
        Draft lines = new Draft("dx-lines", writer)
                .with("delimiter", writer.text("fieldDelimiter"))
                .with("nullText", writer.text("nullFormat"))
                .when(writer.choice("fileFormat", "text", "text", "csv").equals("csv"), "csv")
                .with("header", header)
                .with("text", spelling);
        Map<String, Object> series = new LinkedHashMap<>();
        series.put("prefix", writer.required("fileName"));
        series.put(
                "earlier",
                switch (writer.choice("writeMode", "", "append", "truncate", "nonConflict")) {
                    case "truncate" -> "delete";
                    case "nonConflict" -> "refuse";
                    default -> "keep";
                });
        String lineEnd = writer.text("lineDelimiter").orElse("\n");
        if (!List.of("\n", "\r\n").contains(lineEnd)) {
            writer.refuse("lineDelimiter", "is \\n or \\r\\n");
        }
        Draft file = target(writer, folder.resolve(writer.required("path")).toString(), !header.isEmpty())
                .with("series", series)
                .with("encoding", writer.word("encoding"))
                .with("lineEnd", Optional.of("crlf").filter(any -> lineEnd.length() == 2))
                .with("compression", writer.choice("compress", "none", "none", "gzip", "bzip2"));
        return List.of(lines, file);
    }

    static List<Draft> ofStream(Section writer, Times times, Path folder) {
        writer.choice("encoding", "UTF-8", "UTF-8", "UTF8");
        Optional<String> name = writer.word("fileName");
        Optional<String> file = writer.word("path")
                .flatMap(
                        path -> name.map(own -> folder.resolve(path + "/" + own).toString()));
        Draft lines = new Draft("dx-lines", writer)
                .with("delimiter", writer.text("fieldDelimiter").orElse("\t"))
                .with("text", times.forWriting());
        if (!writer.flag("print", true) && file.isEmpty()) {
            return List.of(new Draft("discard", writer));
        }
        return List.of(
                lines,
                target(writer, file.orElse("-"), false)
                        .with(
                                "compression",
                                file.filter(path -> path.matches("(?is).*\\.(gz|bz2)"))
                                        .map(any -> "none")));
    }

    private static Draft target(Section writer, String path, boolean header) {
        return new Draft("file-target", writer)
                .with("path", path)
                .with("format", "csv")
                .with("header", header)
                .with("verbatim", true);
    }
}
