package io.stagecoach.cli;

import io.stagecoach.runtime.engine.RunOptions;
import io.stagecoach.runtime.pipeline.Pipeline;
import io.stagecoach.runtime.pipeline.PipelineBuilder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** {@code stagecoach copy}. */
@Command(
        name = "copy",
        description = "Copy tables between two databases, or a file to or from a table, all or nothing.",
        footer = "%n" + CopyWording.LOGINS)
@SuppressWarnings("NullAway.Init")
final class CopyCommand implements Callable<Integer> {
    private static final String EACH_TABLE = "${table}";

    @ParentCommand
    private StagecoachCommand parent;

    @Spec
    private CommandLine.Model.CommandSpec spec;

    @Parameters(index = "0", paramLabel = "FROM", description = "A JDBC URL, a file, or - for standard input.")
    private String from;

    @Parameters(index = "1", paramLabel = "TO", description = "A JDBC URL, a file, a folder, or - for standard output.")
    private String to;

    @Option(
            names = {"--tables", "--table"},
            split = ",",
            paramLabel = "NAME",
            description = "The tables to read, by name or pattern; by default all. For a file, the table to write.")
    private List<String> tables = new ArrayList<>();

    @Option(
            names = "--exclude",
            split = ",",
            paramLabel = "NAME",
            description = "Tables to leave out, by name or pattern.")
    private List<String> exclude = new ArrayList<>();

    @Option(names = "--schema", paramLabel = "NAME", description = "Write to this schema of the target.")
    private @Nullable String schema;

    @Option(names = "--replace", description = "Swap the rows that a table holds for the new ones.")
    private boolean replace;

    @Option(names = "--allow-empty", description = "Let --replace empty a table when the file has no rows.")
    private boolean allowEmpty;

    @Option(names = "--append", description = "Add to the rows that a table holds.")
    private boolean append;

    @Option(names = "--upsert", description = "Update the rows whose key a table holds, and insert the others.")
    private boolean upsert;

    @Option(
            names = "--keys",
            split = ",",
            paramLabel = "NAME",
            description = "The key of a new table, and for --upsert.")
    private List<String> keys = new ArrayList<>();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            completionCandidates = CompletionCommand.Formats.class,
            description = "csv, json or jsonl, if a file's name does not say.")
    private @Nullable String format;

    @Option(names = "--errors", paramLabel = "FILE", description = "Add bad rows to this file, and carry on.")
    private @Nullable String errors;

    @Option(
            names = "--time-zone",
            paramLabel = "ZONE",
            description = "The zone of times that have none, where they meet times that do.")
    private @Nullable String timeZone;

    @Option(names = "--print", description = "Print the pipeline instead of running it.")
    private boolean print;

    @Mixin
    private Running running;

    @Override
    public Integer call() {
        CopyEnd source = end("FROM", from);
        CopyEnd target = end("TO", to);
        check(source, target);
        PipelineBuilder pipeline = Pipeline.named("copy");
        if (timeZone != null) {
            pipeline.setting("timeZone", PipelineBuilder.literal(timeZone));
        }
        source.addTo(pipeline, "source", print);
        if (source.isDatabase()) {
            pipeline.option("tables", tables.isEmpty() ? List.of("*") : literals(tables));
            if (!exclude.isEmpty()) {
                pipeline.option("exclude", literals(exclude));
            }
        } else {
            addFormat(pipeline);
        }
        target.addTo(pipeline, "target", print);
        if (target.isDatabase()) {
            addTable(pipeline, source);
        } else {
            addFile(pipeline, target);
        }
        if (errors != null) {
            addErrors(pipeline, errors);
        }
        if (print) {
            parent.console.print(pipeline.toYaml().stripTrailing());
            return ExitStatus.DONE;
        }
        Map<Path, String> inputs = source.isDatabase() ? Map.of() : Map.of(Path.of(from), "the file to copy");
        return running.run(
                parent,
                pipeline.build(),
                new RunOptions(false, "", running.restart()),
                inputs,
                report -> CopyWording.of(report, errors != null));
    }

    private CopyEnd end(String role, String given) {
        refuse(
                !given.startsWith("jdbc:") && given.contains("://"),
                role + " is a URL, so it has to start with jdbc:, as in jdbc:postgresql://host/database"
                        + " or jdbc:mysql://host/database.");
        return new CopyEnd(role, given);
    }

    private void check(CopyEnd source, CopyEnd target) {
        int ways = (replace ? 1 : 0) + (append ? 1 : 0) + (upsert ? 1 : 0);
        refuse(ways > 1, "Give only one of --replace, --append and --upsert.");
        refuse(!source.isDatabase() && !target.isDatabase(), "One of FROM and TO has to be a JDBC URL.");
        refuse(from.equals(to) && schema == null, "FROM and TO are the same. Name another schema with --schema.");
        refuse(format != null && source.isDatabase() && target.isDatabase(), "--format is for a file.");
        refuse(!exclude.isEmpty() && !source.isDatabase(), "--exclude is for the tables of a database.");
        refuse(allowEmpty && !replace, "--allow-empty is for --replace.");
        refuse(from.equals(errors) || to.equals(errors), "--errors needs a file of its own.");
        if (!target.isDatabase()) {
            refuse(
                    append || upsert || schema != null || !keys.isEmpty(),
                    "A file is replaced whole; --append, --upsert, --schema and --keys are for a database.");
            refuse(
                    (tables.size() != 1 || tables.get(0).contains("*"))
                            && !target.isFolder()
                            && !to.contains(EACH_TABLE),
                    "A file takes one table: name it with --tables. For a file each, give a folder, as in export/.");
        } else if (!source.isDatabase()) {
            refuse(tables.size() > 1, "A file goes to one table.");
            refuse(tables.isEmpty() && from.equals("-"), "Name the table with --tables.");
        }
    }

    private void refuse(boolean wrong, String message) {
        if (wrong) {
            throw new CommandLine.ParameterException(spec.commandLine(), message);
        }
    }

    private void addTable(PipelineBuilder pipeline, CopyEnd source) {
        String table = source.isDatabase() || tables.isEmpty() ? EACH_TABLE : tables.get(0);
        String prefix = schema == null ? "" : '"' + schema.replace("\"", "\"\"") + "\".";
        pipeline.option("table", PipelineBuilder.literal(prefix + table)).option("create", true);
        if (!keys.isEmpty()) {
            pipeline.option("keys", literals(keys));
        }
        if (replace) {
            // An empty table is something to copy. An empty file is more likely an export that failed.
            pipeline.option("replace", source.isDatabase() || allowEmpty ? Map.of("allowEmpty", true) : true);
        } else if (upsert) {
            pipeline.option("operation", "upsert");
        } else if (!append) {
            pipeline.option("requireEmpty", true);
        }
    }

    private void addFile(PipelineBuilder pipeline, CopyEnd target) {
        if (target.isFolder()) {
            Path each = Path.of(to, EACH_TABLE + "." + Objects.requireNonNullElse(format, "csv"));
            pipeline.option("path", PipelineBuilder.literal(each.toString()));
        }
        addFormat(pipeline);
    }

    private void addFormat(PipelineBuilder pipeline) {
        if (format != null) {
            pipeline.option("format", PipelineBuilder.literal(format));
        }
    }

    private static void addErrors(PipelineBuilder pipeline, String file) {
        pipeline.stage("errors", "file-target")
                .input("from.errors", "to.errors")
                .option("path", PipelineBuilder.literal(file));
    }

    private static List<String> literals(List<String> texts) {
        return texts.stream().map(PipelineBuilder::literal).toList();
    }
}
