package io.stagecoach.cli;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.text.StringSubstitutor;

/** The Maven archetype in an installation's {@code sdk/}, written out as Maven's archetype plugin would. */
final class ProjectTemplate {
    private final Path sdk;
    private final String version;

    ProjectTemplate(Path sdk, String version) {
        this.sdk = sdk;
        this.version = version;
    }

    void write(Path project, String group, String name, String javaPackage) throws IOException {
        StringSubstitutor placeholders = new StringSubstitutor(Map.of(
                        "groupId", group, "artifactId", name, "version", "1.0.0", "package", javaPackage, "sdk", url()))
                .setDisableSubstitutionInValues(true);
        Path jar = sdk.resolve("io/stagecoach/sdk-archetype/" + version + "/sdk-archetype-" + version + ".jar");
        try (FileSystem archetype = FileSystems.newFileSystem(jar)) {
            Path root = archetype.getPath("/archetype-resources");
            try (Stream<Path> tree = Files.walk(root)) {
                for (Path template : tree.filter(Files::isRegularFile).toList()) {
                    Path file = project.resolve(root.relativize(template)
                            .toString()
                            .replace("/java/", "/java/" + javaPackage.replace('.', '/') + "/"));
                    Files.createDirectories(file.getParent());
                    Files.writeString(file, placeholders.replace(Files.readString(template)));
                }
            }
        }
    }

    /** The folder's URL, as XML. Maven decodes escapes byte by byte, so what is beyond ASCII stays as it is. */
    private String url() {
        return sdk.toFile().toURI().toString().replace("&", "&amp;");
    }
}
