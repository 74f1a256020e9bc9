package io.stagecoach.runtime.pipeline;

import io.stagecoach.runtime.document.DocumentException;
import io.stagecoach.runtime.document.Node;
import io.stagecoach.runtime.document.Yaml;
import io.stagecoach.runtime.log.FileFailures;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Named sets of options that stages share. Only those that a stage names are looked into, so a pipeline needs none of the
 * other connections' secrets.
 */
final class Connections {
    /** The pipeline's setting that holds the connections, or the path of their file. */
    static final String SETTING = "connections";

    /** The key by which a stage names one. */
    static final String KEY = "connection";

    private final Substitution substitution;
    private final Problems problems;
    private Map<String, Node.Member> named = Map.of();
    private boolean unreadable;

    Connections(Substitution substitution, Problems problems) {
        this.substitution = substitution;
        this.problems = problems;
    }

    void read(@Nullable Node setting) {
        int before = problems.count();
        Node all = setting instanceof Node.Scalar path ? readFile(path) : setting;
        if (all instanceof Node.Members members) {
            named = members.members();
        } else if (all != null) {
            problems.add(all.position(), "connections are a map from names to options, not " + all.describe());
        }
        unreadable = problems.count() > before;
    }

    /**
     * The stage with those of its connection's options that it does not set itself; nothing if that has problems.
     *
     * @param reserved the keys of a stage that are not options
     */
    Optional<Node.Members> complete(Node.Members stage, Set<String> reserved) {
        Node name = stage.find(KEY);
        if (name == null) {
            return Optional.of(stage);
        }
        return find(name).map(connection -> {
            Map<String, Node.Member> members = new LinkedHashMap<>(stage.members());
            connection.members().forEach((option, member) -> {
                if (reserved.contains(option)) {
                    problems.add(
                            member.position(),
                            "a connection holds options, so \"" + option + "\" belongs to the stage");
                } else {
                    members.putIfAbsent(option, member);
                }
            });
            return new Node.Members(members, stage.position());
        });
    }

    private Optional<Node.Members> find(Node reference) {
        if (!(reference instanceof Node.Scalar scalar)) {
            problems.add(reference.position(), "`connection` is a name, not " + reference.describe());
            return Optional.empty();
        }
        String name = resolve(scalar);
        if (name == null || unreadable) {
            return Optional.empty();
        }
        Node.Member found = named.get(name);
        if (found == null) {
            // A URL in its place may hold a password.
            String shown = name.contains(":") ? name.substring(0, name.indexOf(':')) + ":..." : name;
            problems.add(
                    scalar.position(),
                    "there is no connection \"" + shown + "\"."
                            + (named.isEmpty()
                                    ? " Define it under the pipeline's `connections`."
                                    : Suggestions.offer(name, named.keySet())));
        } else if (found.value() instanceof Node.Members options) {
            return Optional.of(options);
        } else {
            problems.add(
                    found.position(),
                    "the connection \"" + Yaml.shown(name) + "\" must be a map of options, such as `url`, not "
                            + found.value().describe());
        }
        return Optional.empty();
    }

    private @Nullable Node readFile(Node.Scalar path) {
        String name = resolve(path);
        if (name == null) {
            return null;
        }
        Path file;
        try {
            file = substitution.folderOf(path.position()).resolve(name);
        } catch (InvalidPathException e) {
            problems.add(path.position(), "`connections` is no path: " + e.getReason());
            return null;
        }
        try {
            return Yaml.read(substitution.readSecretFile(file)).in(file.toString());
        } catch (DocumentException e) {
            problems.add(e.position().in(file.toString()), String.valueOf(e.getMessage()));
        } catch (IOException e) {
            problems.add(path.position(), "can't read the connections in " + file + ": " + FileFailures.reason(e));
        }
        return null;
    }

    /** A parameter that picks a connection or its file picks where rows go, so it tells checkpoints apart. */
    private @Nullable String resolve(Node.Scalar scalar) {
        try {
            return Substitution.join(substitution.resolve(scalar, KEY, true));
        } catch (IllegalArgumentException e) {
            problems.add(scalar.position(), String.valueOf(e.getMessage()));
            return null;
        }
    }
}
