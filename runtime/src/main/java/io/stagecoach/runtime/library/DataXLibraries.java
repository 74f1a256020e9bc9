package io.stagecoach.runtime.library;

import io.stagecoach.api.StageException;
import io.stagecoach.runtime.document.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Makes stages of a user's jars that declare none but hold DataX transformers. Their library gets the installation's
 * {@code datax-api} jar, whose one stage runs a transformer, and lists that stage under each transformer's name.
 */
public final class DataXLibraries {
    private static final String PROVIDER = "io.stagecoach.datax.api.CustomTransformer_Provider";

    private static final String CLASS_OPTION = "className";
    private static final String MANIFEST = "transformer.json";

    private DataXLibraries() {}

    /** The {@code type} that a pipeline gives for a transformer's name. */
    public static String stageName(String transformer) {
        return "datax-" + transformer;
    }

    /**
     * A library's transformers.
     *
     * @param classes by the transformers' names
     */
    record Found(Path api, List<Path> jars, Map<String, String> classes) {
        List<Path> classPath() {
            return Stream.concat(Stream.of(api), jars.stream()).toList();
        }

        List<StageType> stagesOf(Library library) throws IOException {
            Descriptor general = Discovery.descriptorOf(PROVIDER, library.loader());
            return classes.entrySet().stream()
                    .map(each ->
                            new StageType(describe(general, each.getKey(), each.getValue()), library, PROVIDER, null))
                    .toList();
        }
    }

    /** @param library a lone jar, or a folder with jars in {@code lib} or, as DataX keeps them, straight in it */
    static Optional<Found> find(String id, Path library, Path home) throws IOException {
        List<Path> jars = Discovery.jarsOf(library);
        if (jars.isEmpty()) {
            jars = Files.isRegularFile(library) ? List.of(library) : LibraryLoader.jarsIn(library);
            if (jars.isEmpty() || Discovery.declareStages(jars)) {
                return Optional.empty();
            }
        }
        Map<String, String> classes = classesIn(id.replaceFirst("(?i)\\.jar$", ""), library, jars);
        return classes.isEmpty() ? Optional.empty() : Optional.of(new Found(apiJar(home), jars, classes));
    }

    /**
     * The classes of a library's transformers, by their names. With a {@code transformer.json} the name is the library's,
     * as in DataX; so it is for a lone transformer whose name is no constant.
     */
    private static Map<String, String> classesIn(String id, Path folder, List<Path> jars) throws IOException {
        if (Files.isRegularFile(folder.resolve(MANIFEST))) {
            return Map.of(
                    id, Json.read(Files.readAllBytes(folder.resolve(MANIFEST))).text("class"));
        }
        Map<String, Optional<String>> found = TransformerScan.of(jars);
        Map<String, String> classes = new TreeMap<>();
        found.forEach((type, name) -> {
            String chosen = name.orElse(found.size() == 1 ? id : type.substring(type.lastIndexOf('.') + 1));
            String rival = classes.put(chosen, type);
            if (rival != null) {
                throw new StageException(
                        "library-broken", rival + " and " + type + " are both the transformer \"" + chosen + "\"");
            }
        });
        return classes;
    }

    private static Path apiJar(Path home) throws IOException {
        return Discovery.jarsOf(home.resolve("libs/transform")).stream()
                .filter(jar -> String.valueOf(jar.getFileName()).startsWith("datax-api-"))
                .findFirst()
                .orElseThrow(() -> new StageException(
                        "library-broken", "its DataX transformers need the bundled library \"transform\""));
    }

    private static Descriptor describe(Descriptor general, String name, String className) {
        List<OptionSpec> options = general.options().stream()
                .map(option -> option.name().equals(CLASS_OPTION)
                        ? new OptionSpec(
                                CLASS_OPTION,
                                option.doc(),
                                option.type(),
                                false,
                                className,
                                option.min(),
                                option.max(),
                                false)
                        : option)
                .toList();
        return new Descriptor(
                stageName(name), general.kind(), false, "Runs the DataX transformer " + name + ".", options);
    }
}
