package io.stagecoach.cli;

import io.stagecoach.runtime.Stagecoach;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.install.Candidate;
import io.stagecoach.runtime.install.InstallException;
import io.stagecoach.runtime.install.Installer;
import io.stagecoach.runtime.library.Catalog;
import io.stagecoach.runtime.library.Library;
import io.stagecoach.runtime.log.FileFailures;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** {@code stagecoach libs}. */
@Command(name = "libs", description = "List, install and remove stage libraries.")
@SuppressWarnings("NullAway.Init")
final class LibsCommand {
    private static final String ACCEPT = "--accept-permissions";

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

    @Command(name = "install", description = "Check a stage archive, and install it or upgrade to it.")
    int install(
            @Parameters(paramLabel = "ARCHIVE", description = "The library's .tar.gz.") Path archive,
            @Option(names = ACCEPT, description = "Grant the permissions that it asks for, without a prompt.")
                    boolean accept) {
        return change(installer -> {
            Candidate candidate = installer.examine(archive);
            parent.console.print(describe(candidate));
            boolean granted = !candidate.asksForMore() || accept || confirmed();
            installer.install(candidate, granted);
            String done = (candidate.upgrade() ? "Upgraded " : "Installed ") + candidate.id();
            if (granted) {
                return done + (candidate.requested().isEmpty() ? "." : ", with these permissions.");
            }
            return done + ", without " + (candidate.accepted().isEmpty() ? "these" : "the new")
                    + " permissions. To grant them, install it again with " + ACCEPT + ".";
        });
    }

    @Command(name = "remove", description = "Remove a library, and the permissions that were accepted for it.")
    int remove(@Parameters(paramLabel = "ID", description = "The library's id.") String id) {
        return change(installer -> {
            installer.remove(id);
            return "Removed " + id + ".";
        });
    }

    private static String describe(Candidate candidate) {
        Table table = new Table("stage", "kind", "what it does");
        candidate.stages().forEach(stage -> table.add(stage.name(), stage.kind().word(), stage.summary()));
        StringBuilder text = new StringBuilder(table + "\n\n" + candidate.id() + " asks for ")
                .append(candidate.requested().isEmpty() ? "no permissions." : "these permissions:");
        for (String permission : candidate.requested()) {
            boolean added = candidate.upgrade() && !candidate.accepted().contains(permission);
            text.append("\n  ").append(permission).append(added ? "  // new" : "");
        }
        return text.toString();
    }

    @SuppressWarnings("SystemConsoleNull")
    private static boolean confirmed() {
        java.io.Console terminal = System.console();
        String answer = terminal == null ? null : terminal.readLine("Grant them? [y/N] ");
        return answer != null && answer.strip().matches("(?i)y|yes");
    }

    private interface Change {
        /** Returns what to tell the user. */
        String make(Installer installer) throws IOException;
    }

    private int change(Change change) {
        try (Installer installer = new Installer(parent.home())) {
            parent.console.print(change.make(installer));
            return ExitStatus.DONE;
        } catch (InstallException e) {
            parent.console.say(e.getMessage() + "\nNothing was changed.");
            return ExitStatus.INVALID;
        } catch (IOException e) {
            String place = e instanceof FileSystemException failure ? failure.getFile() + ": " : "";
            parent.console.say("Can't change the installation in " + parent.home() + ".\n  " + place
                    + FileFailures.reason(e) + "\n  If it is read-only, run this as its owner, or in a copy of it.");
            return ExitStatus.FAILED;
        }
    }
}
