package io.stagecoach.cli;

import io.stagecoach.runtime.Stagecoach;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.library.Catalog;
import io.stagecoach.runtime.library.Library;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

/** {@code stagecoach libs}. */
@Command(name = "libs", description = "Work with the installed stage libraries.")
@SuppressWarnings("NullAway.Init")
final class LibsCommand {
    @ParentCommand
    private StagecoachCommand parent;

    @Command(name = "list", description = "List the libraries with their stages, and say which are broken.")
    int list() {
        try (Stagecoach stagecoach = parent.openQuietly(null)) {
            Catalog catalog = stagecoach.catalog();
            Table table = new Table("library", "origin", "stages");
            for (Library library : catalog.libraries()) {
                table.add(
                        library.id(),
                        Report.word(library.origin()),
                        catalog.stages().values().stream()
                                .filter(stage -> stage.library() == library)
                                .map(stage -> stage.descriptor().name())
                                .collect(Collectors.joining(", ")));
            }
            parent.console.print(table.toString());
            catalog.faults().forEach(fault -> parent.console.print(fault.message()));
            return ExitStatus.DONE;
        }
    }
}
