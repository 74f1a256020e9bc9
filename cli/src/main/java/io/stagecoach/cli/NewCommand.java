package io.stagecoach.cli;

import io.stagecoach.runtime.Stagecoach;
import io.stagecoach.runtime.library.Catalog;
import io.stagecoach.runtime.library.Library;
import io.stagecoach.runtime.log.FileFailures;
import io.stagecoach.runtime.state.PrivateFiles;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** {@code stagecoach new}. */
@Command(name = "new", description = "Write a Maven project with a source, a processor, a target and their tests.")
@SuppressWarnings("NullAway.Init")
final class NewCommand implements Callable<Integer> {
    private static final int MAX_NAME_LENGTH = 64;

    @ParentCommand
    private StagecoachCommand parent;

    @Parameters(paramLabel = "NAME", description = "The project's folder and the library's id, such as weather-feed.")
    private String name;

    @Option(
            names = "--group",
            paramLabel = "GROUP",
            description = "The Maven group, with which the Java package starts. Default: com.example.")
    private String group = "com.example";

    @Override
    public Integer call() {
        Optional<String> mistake = misspelling().or(this::clash);
        if (mistake.isPresent()) {
            parent.console.say(mistake.get());
            return ExitStatus.INVALID;
        }
        try {
            write(Files.createDirectory(Path.of(name)));
        } catch (FileAlreadyExistsException e) {
            parent.console.say(name + " already exists, and is left as it is. Choose another name.");
            return ExitStatus.INVALID;
        } catch (IOException e) {
            parent.console.say("Can't write the project " + name + ": " + FileFailures.reason(e) + ".");
            return ExitStatus.FAILED;
        }
        parent.console.print("""
                Wrote the project %1$s. To test, install and run it:
                  cd %1$s
                  mvn package
                  stagecoach libs install target/%1$s.tar.gz
                  stagecoach run pipeline.yaml""".formatted(name));
        return ExitStatus.DONE;
    }

    private Optional<String> misspelling() {
        if (name.length() > MAX_NAME_LENGTH || !name.matches("[a-z][a-z0-9]*(-[a-z0-9]+)*")) {
            return Optional.of("\"" + name + "\" can't name a project. Use up to " + MAX_NAME_LENGTH
                    + " lower-case letters, digits and single hyphens, starting with a letter, as in weather-feed.");
        } else if (!SourceVersion.isName(group) || !group.matches("(?!(java|io\\.stagecoach)\\b)[\\w.]+")) {
            return Optional.of(
                    "\"" + group + "\" can't be the group. Use a Java package of your own, such as org.acme.");
        }
        return Optional.empty();
    }

    /** A library that takes a bundled one's id or stage names could never be installed. */
    private Optional<String> clash() {
        try (Stagecoach stagecoach = parent.openQuietly(null)) {
            Catalog catalog = stagecoach.catalog();
            return catalog.stages().values().stream()
                    .filter(stage -> stage.library().origin() == Library.Origin.BUNDLED)
                    .filter(stage -> stage.library().id().equals(name)
                            || Stream.of("-source", "-processor", "-target")
                                    .anyMatch(kind -> stage.descriptor().name().equals(name + kind)))
                    .findFirst()
                    .map(stage -> "\"" + name + "\" is taken by the bundled library \""
                            + stage.library().id() + "\". Choose another name, such as my-" + name + ".");
        }
    }

    private void write(Path project) throws IOException {
        String word = name.replace("-", "");
        try {
            new ProjectTemplate(
                            parent.home().resolve("sdk"),
                            Main.class.getPackage().getImplementationVersion())
                    .write(project, group, name, group + "." + word + (SourceVersion.isName(word) ? "" : "_"));
        } catch (IOException | RuntimeException e) {
            PrivateFiles.delete(project);
            throw e;
        }
    }
}
