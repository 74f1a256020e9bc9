package io.stagecoach.runtime.pipeline;

import io.stagecoach.api.Template;
import io.stagecoach.runtime.document.Node;
import io.stagecoach.runtime.document.Position;
import io.stagecoach.runtime.log.FileFailures;
import io.stagecoach.runtime.log.Secrets;
import io.stagecoach.security.Policy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces references to the environment, files and parameters inside one value. {@code $${env:X}} is plain text. */
final class Substitution {
    static final Pattern REFERENCE = Pattern.compile("\\$(\\$?)\\{(env|file|param):([^}]*)}");

    private final Pipeline pipeline;
    private final Policy policy;
    private final Secrets secrets;
    private final Set<String> unused;
    private final Map<String, String> identifying = new TreeMap<>();

    Substitution(Pipeline pipeline, Policy policy, Secrets secrets) {
        this.secrets = secrets;
        this.policy = policy;
        this.pipeline = pipeline;
        this.unused = new TreeSet<>(pipeline.parameters().keySet());
    }

    /** Text that resolves to exactly the given text. */
    static String escape(String text) {
        return REFERENCE.matcher(text).replaceAll(found -> Matcher.quoteReplacement("$" + found.group()));
    }

    static String join(Template template) {
        StringBuilder text = new StringBuilder(template.texts().get(0));
        for (int index = 0; index < template.values().size(); index++) {
            text.append(template.values().get(index)).append(template.texts().get(index + 1));
        }
        return text.toString();
    }

    /**
     * The text with the values of its references kept apart. A file that is the whole text, such as a query, counts as
     * written by the pipeline's author.
     *
     * @param identifies whether the text says which rows move where, so that its parameters tell checkpoints apart
     * @throws IllegalArgumentException if a reference has no value
     */
    Template resolve(Node.Scalar scalar, String option, boolean identifies) {
        return resolve(scalar, option, false, identifies, false);
    }

    /** @param program whether the text is in a language that has a use of its own for <code>${name}</code> */
    Template resolve(Node.Scalar scalar, String option, boolean declaredSecret, boolean identifies, boolean program) {
        String text = scalar.text();
        List<String> texts = new ArrayList<>();
        List<String> values = new ArrayList<>();
        Map<String, String> parameters = new HashMap<>();
        List<String> faults = new ArrayList<>();
        StringBuilder literal = new StringBuilder();
        Matcher matcher = REFERENCE.matcher(text);
        int end = 0;
        while (matcher.find()) {
            literal.append(text, end, matcher.start());
            end = matcher.end();
            if (!matcher.group(1).isEmpty()) {
                literal.append(text, matcher.start() + 1, end);
                continue;
            }
            Reference reference = Reference.of(matcher, text);
            String name = reference.name();
            String value = screened(
                    reference, new Screen.Place(option, declaredSecret, folderOf(scalar.position())), faults::add);
            if (matcher.group(2).equals("file") && matcher.group().equals(text.strip()) && faults.isEmpty()) {
                return Template.of(value);
            }
            if (matcher.group(2).equals("param")) {
                parameters.put(name, value);
                unused.remove(name);
            }
            texts.add(literal.toString());
            values.add(value);
            literal.setLength(0);
        }
        for (String name : pipeline.parameters().keySet()) {
            if (!program && text.contains("${" + name + "}") && !name.equals("table")) {
                faults.add("\"${" + name + "}\" is plain text. Did you mean ${param:" + name + "}?");
            }
        }
        if (!faults.isEmpty()) {
            throw new IllegalArgumentException(String.join("\n  ", faults));
        }
        texts.add(literal.append(text, end, text.length()).toString());
        Template template = new Template(texts, values);
        if (identifies && !parameters.isEmpty()) {
            noteIdentifying(parameters, Secrets.withoutCredentials(join(template)));
        }
        return template;
    }

    private void noteIdentifying(Map<String, String> parameters, String visible) {
        parameters.forEach((name, value) -> {
            String shown = Secrets.withoutCredentials(value);
            if (visible.contains(shown)) {
                identifying.put(name, shown);
            }
        });
    }

    /** The parameters that tell this pipeline's checkpoints apart: not its passwords or tuning. */
    Map<String, String> identifyingParameters() {
        return identifying;
    }

    /** The parameters that were given and that nothing refers to. */
    Set<String> unusedParameters() {
        return unused;
    }

    /** Where a relative path starts: at the file that it is written in. */
    Path folderOf(Position position) {
        return position.file().isEmpty()
                ? pipeline.folder()
                : Path.of(position.file()).resolveSibling("");
    }

    /** Reads a file that the pipeline names, if the policy allows that, and hides it from the libraries. */
    String readSecretFile(Path file) throws IOException {
        Optional<String> refusal = policy.admitSecretFile(file);
        if (refusal.isPresent()) {
            throw new IOException(refusal.get());
        }
        return Pipeline.readText(file);
    }

    private String readPublicFile(Path file) throws IOException {
        Optional<String> refusal = policy.refusalOfFile(file);
        if (refusal.isPresent()) {
            throw new IOException(refusal.get());
        }
        return Pipeline.readText(file);
    }

    private String screened(Reference reference, Screen.Place place, Consumer<String> faults) {
        Screen.Verdict verdict = Screen.Verdict.UNSCREENED;
        try {
            if (reference.kind().equals("param")) {
                pipeline.screen()
                        .admitParameter(reference, pipeline.parameters().getOrDefault(reference.name(), ""));
            } else {
                verdict = pipeline.screen().admit(reference, place);
            }
        } catch (IllegalArgumentException refusal) {
            faults.accept(String.valueOf(refusal.getMessage()));
            return "";
        }
        String value =
                valueOf(reference.kind(), reference.name(), place.folder(), verdict == Screen.Verdict.PUBLIC, faults);
        if (verdict == Screen.Verdict.SECRET) {
            secrets.add(value);
        }
        return value;
    }

    private String valueOf(String kind, String name, Path folder, boolean isPublic, Consumer<String> faults) {
        if (kind.equals("file")) {
            Path file = folder.resolve(name);
            try {
                return (isPublic ? readPublicFile(file) : readSecretFile(file)).replaceFirst("\\r?\\n\\z", "");
            } catch (IOException e) {
                faults.accept("can't read " + file + ": " + FileFailures.reason(e));
                return "";
            }
        }
        Optional<String> refusal = kind.equals("env") ? policy.refusalOfVariable(name) : Optional.empty();
        if (refusal.isPresent()) {
            faults.accept(refusal.get());
            return "";
        }
        String value =
                kind.equals("env") ? System.getenv(name) : pipeline.parameters().get(name);
        if (value == null) {
            faults.accept(
                    kind.equals("env")
                            ? "the environment variable " + name + " is not set"
                            : "the parameter \"" + name + "\" is not set. Pass it with -p " + name
                                    + "=VALUE, or among a server's parameters.");
            return "";
        }
        return value;
    }
}
