package io.stagecoach.server.secrets;

import io.stagecoach.runtime.document.DocumentException;
import io.stagecoach.runtime.document.Node;
import io.stagecoach.runtime.document.Yaml;
import io.stagecoach.runtime.log.Secrets;
import io.stagecoach.runtime.pipeline.Pipeline;
import io.stagecoach.runtime.pipeline.Reference;
import io.stagecoach.runtime.pipeline.Screen;
import io.stagecoach.security.Policy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Lets a variable or file be used only where no stage can compute on it. Masking alone would not do, since a script or
 * query can return a secret backwards.
 */
public final class ReferenceScreen implements Screen {
    private static final String OWN_PREFIX = "STAGECOACH_";
    private static final Pattern LOCATES = Pattern.compile(
            "(?i)connection|path|user(?:name)?|database|schema|table|topic|group|brokers|zookeeper|[\\w.]*(?:ur[li]|host|port)s?");
    private static final Pattern SENT_ON = Pattern.compile("(?i)(?:properties|headers)\\..*");
    private static final Pattern SOUNDS_SECRET =
            Pattern.compile("(?i)pass|pwd|(?<![a-z])pw(?![a-z])|secret|token|credential|key");

    private static final Pattern ENDS_IN_AUTHORITY = Pattern.compile("\\w+://[^/\\s]*");
    private static final Pattern URL_SYNTAX = Pattern.compile("[/\\\\?#&;,@()=]");
    private static final Pattern ENDS_A_SETTING = Pattern.compile("[&;]");

    private final Path folder;
    private final List<String> publicVariables;
    private final String token;
    private final SecretOptions options;
    private final Policy policy;
    private final Set<Path> pipelineFiles = ConcurrentHashMap.newKeySet();
    private final Set<Object> secrets = ConcurrentHashMap.newKeySet();
    private final Set<Path> confidential = ConcurrentHashMap.newKeySet();

    /**
     * @param folder that of the pipelines
     * @param publicVariables names, or their beginnings before a star, of the variables that hold no secret
     * @param policy is told which files to hide from stages
     */
    public ReferenceScreen(
            Path folder, List<String> publicVariables, String token, SecretOptions options, Policy policy) {
        this.folder = folder;
        this.publicVariables = publicVariables;
        this.token = token;
        this.options = options;
        this.policy = policy;
    }

    /** Protects a pipeline's file, and from now on the variables and files that it takes secrets from. */
    public void protect(Path file, Node document) {
        pipelineFiles.add(real(file));
        policy.hide(file, Policy.SECRET_FILE);
        learn(document, folder);
        if (document instanceof Node.Members root && root.find("connections") instanceof Node.Scalar name) {
            try {
                Path connections = folder.resolve(name.text());
                if (hide(connections)) {
                    pipelineFiles.add(real(connections));
                    learn(Yaml.read(Pipeline.readText(connections)), connections.resolveSibling(""));
                }
            } catch (IOException | DocumentException | InvalidPathException e) {
                // It is one of the pipeline's problems.
            }
        }
    }

    private void learn(Node document, Path base) {
        for (Value value : Value.allIn(document, options)) {
            for (Reference reference : Reference.in(value.text())) {
                if (reference.kind().equals("env") && value.keepsSecret(reference)) {
                    secrets.add(reference.name());
                } else if (reference.kind().equals("file") && reference.name().indexOf('\0') < 0) {
                    Path file = real(base.resolve(reference.name()));
                    if (value.keepsSecret(reference)) {
                        secrets.add(file);
                        hide(file);
                    } else if (LOCATES.matcher(value.option()).matches()) {
                        confidential.add(file);
                        hide(file);
                    }
                }
            }
        }
    }

    private boolean hide(Path file) {
        return Files.isRegularFile(file) && policy.admitSecretFile(file).isEmpty();
    }

    @Override
    public Verdict admit(Reference reference, Place place) {
        String name = reference.name();
        boolean isVariable = reference.kind().equals("env");
        String written = reference.written();
        String value = isVariable ? System.getenv().getOrDefault(name, "") : "";
        Path file = isVariable ? folder : real(place.folder().resolve(name));
        if (isVariable && (name.startsWith(OWN_PREFIX) || value.contains(token))) {
            throw new IllegalArgumentException(written + " is the server's own, so no pipeline may use it");
        } else if (!isVariable
                && (pipelineFiles.contains(file) || (Files.exists(file) && !Files.isRegularFile(file)))) {
            throw new IllegalArgumentException(
                    written + " is a pipeline, a file of connections or no plain file, so it can't be taken in");
        }
        boolean locates = LOCATES.matcher(place.option()).matches();
        if (place.declaredSecret()
                || (SENT_ON.matcher(place.option()).matches() && Secrets.isSecretName(place.option()))
                || (locates && Value.isCredentialAfter(reference.before()))) {
            return Verdict.SECRET;
        }
        boolean wholeUrl =
                locates && reference.before().isEmpty() && place.option().matches("(?i).*ur[li]");

        if (isVariable && isPublic(name)) {
            return Verdict.PUBLIC;
        } else if (secrets.contains(isVariable ? name : file)
                || (!wholeUrl && !Secrets.maskCredentials(value).equals(value))
                || (isVariable ? SOUNDS_SECRET.matcher(name).find() : soundsSecret(file))) {
            throw refusal(
                    written + " is taken for a secret, and \"" + place.option() + "\" is no secret option", reference);
        } else if (locates) {
            return wholeUrl && isVariable ? Verdict.PUBLIC : Verdict.SECRET;
        } else if (!isVariable && isPublic(file)) {
            return Verdict.PUBLIC;
        }
        throw refusal("on a server, " + written + " could be read back through \"" + place.option() + "\"", reference);
    }

    /** A parameter that is part of an address may not add a server or a setting to it. */
    @Override
    public void admitParameter(Reference reference, String value) {
        String before = reference.before().stripLeading();
        boolean inAddress =
                before.startsWith("jdbc:") || ENDS_IN_AUTHORITY.matcher(before).matches();
        Matcher syntax =
                (before.endsWith("=") && Value.isCredentialAfter(before) ? ENDS_A_SETTING : URL_SYNTAX).matcher(value);
        if (inAddress && syntax.find()) {
            throw new IllegalArgumentException(
                    "on a server, " + reference.written() + " is one part of a URL, so it can't hold \""
                            + syntax.group() + "\". Write it with % and its code.");
        }
    }

    /** Whether any pipeline may see what a reference stands for. */
    boolean isPublic(Reference reference, Path base) {
        return reference.kind().equals("env")
                ? isPublic(reference.name())
                : reference.name().indexOf('\0') < 0 && isPublic(real(base.resolve(reference.name())));
    }

    private boolean isPublic(Path file) {
        return file.startsWith(real(folder))
                && !secrets.contains(file)
                && !confidential.contains(file)
                && !soundsSecret(file)
                && !("/" + real(folder).relativize(file)).contains("/.");
    }

    private static boolean soundsSecret(Path file) {
        return SOUNDS_SECRET.matcher(String.valueOf(file.getFileName())).find()
                && !file.toString().matches(".*\\.(?:sql|js|java|groovy)");
    }

    private static IllegalArgumentException refusal(String reason, Reference reference) {
        return new IllegalArgumentException(reason + ". " + advice(reference));
    }

    static String advice(Reference reference) {
        return "If it holds no secret, "
                + (reference.kind().equals("env")
                        ? "start the server with --public-env " + reference.name() + "."
                        : "keep it in the pipelines' folder, under a name that does not suggest one.");
    }

    private boolean isPublic(String name) {
        return publicVariables.stream()
                .anyMatch(given -> given.endsWith("*")
                        ? name.startsWith(given.substring(0, given.length() - 1))
                        : name.equals(given));
    }

    static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException missing) {
            return path.toAbsolutePath().normalize();
        }
    }
}
