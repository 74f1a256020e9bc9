package io.stagecoach.processor;

import java.io.IOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;
import javax.tools.StandardLocation;

/** The stages of one class output, those of earlier compilations included, and the files by which they are found. */
final class Registry {
    private static final String SERVICES = "META-INF/services/" + Api.PROVIDER;
    private static final String SUFFIX = "_Provider";
    private static final Pattern DESCRIBED_NAME = Pattern.compile("\"name\":\"([^\"]*)\"");

    private final ProcessingEnvironment environment;
    private final Elements elements;
    private final Resources resources;
    private final RecordNotes notes;
    private final Set<String> providers = new TreeSet<>();
    private final Map<String, String> classesByName = new HashMap<>();

    Registry(ProcessingEnvironment environment, Resources resources, RecordNotes notes) {
        this.environment = environment;
        this.elements = environment.getElementUtils();
        this.resources = resources;
        this.notes = notes;
    }

    /** Writes a stage's provider and descriptor. */
    void add(TypeElement stage, Json descriptor) throws IOException {
        String name = StageReader.nameOf(stage);
        String other = classesByName.putIfAbsent(name, stage.getQualifiedName().toString());
        if (other != null) {
            refuseDuplicate(stage, name, other);
            return;
        }
        String provider = elements.getBinaryName(stage) + SUFFIX;
        providers.add(provider);
        resources.write(descriptorPath(provider), descriptor + "\n", stage);
        // `javac *.java` passes in the provider that its last run left among the sources.
        if (!notes.isSource(provider)) {
            writeProvider(stage, provider);
        }
    }

    /** Writes the service entry, keeping the stages that this compilation left alone. */
    void finish() throws IOException {
        List<String> earlier = resources
                .read(StandardLocation.CLASS_OUTPUT, SERVICES)
                .orElse("")
                .lines()
                .toList();
        for (String provider : earlier) {
            if (provider.endsWith(SUFFIX) && !providers.contains(provider)) {
                keepIfStillAStage(provider);
            }
        }
        if (!earlier.isEmpty() || !providers.isEmpty()) {
            resources.write(SERVICES, providers.isEmpty() ? "" : String.join("\n", providers) + "\n");
        }
    }

    private void keepIfStillAStage(String provider) {
        String binaryName = provider.substring(0, provider.length() - SUFFIX.length());
        boolean recompiled = notes.isSource(binaryName.replaceFirst("\\$.*", ""));
        if (recompiled || !isCompiled(binaryName) || !isCompiled(provider)) {
            return;
        }
        Matcher name = DESCRIBED_NAME.matcher(resources
                .read(StandardLocation.CLASS_OUTPUT, descriptorPath(provider))
                .orElse(""));
        if (name.find()) {
            providers.add(provider);
            String rival = classesByName.get(name.group(1));
            if (rival != null) {
                refuseDuplicate(elements.getTypeElement(rival), name.group(1), binaryName);
            }
        }
    }

    private boolean isCompiled(String binaryName) {
        return resources
                .read(StandardLocation.CLASS_OUTPUT, binaryName.replace('.', '/') + ".class")
                .isPresent();
    }

    private void refuseDuplicate(TypeElement stage, String name, String other) {
        String message = other + " is already the stage \"" + name + "\". Give each stage a name of its own.";
        environment.getMessager().printMessage(Diagnostic.Kind.ERROR, message, stage);
    }

    private static String descriptorPath(String provider) {
        return "META-INF/stagecoach/" + provider + ".json";
    }

    /** The class literal is resolved only when {@code stageClass} runs, so listing stages loads none of them. */
    private void writeProvider(TypeElement stage, String provider) throws IOException {
        int dot = provider.lastIndexOf('.');
        String source = """
                // Written by the Stagecoach annotation processor.
                %1$s
                /** The service entry of a stage. */
                @java.lang.SuppressWarnings({"deprecation", "removal"})
                public final class %2$s implements io.stagecoach.api.StageProvider {
                    /** Called by the service loader. */
                    public %2$s() {}

                    @java.lang.Override
                    public java.lang.Class<? extends io.stagecoach.api.Lifecycle> stageClass() {
                        return %3$s.class;
                    }
                }
                """.formatted(
                        dot < 0 ? "" : "package " + provider.substring(0, dot) + ";\n",
                        provider.substring(dot + 1),
                        stage.getQualifiedName());
        try (Writer out = resources.filer().createSourceFile(provider, stage).openWriter()) {
            out.write(source);
        }
    }
}
