package io.stagecoach.server.secrets;

import io.stagecoach.runtime.document.Node;
import io.stagecoach.runtime.document.Position;
import io.stagecoach.runtime.pipeline.Reference;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One single value of a pipeline or of a file of connections.
 *
 * @param option its name, after those of the options that hold it
 * @param servers what its stage or connection says of where to connect
 */
record Value(Node.Scalar scalar, String option, boolean secret, Set<String> servers) {
    private static final Pattern CREDENTIAL_FOLLOWS = Pattern.compile(
            "(?:[?&;]\\w{0,20}(?:password|passwd|pwd|secret|token|api_?key)\\w{0,20}=|://[^/?&;@\\s]*[^/?&;@\\s]:|:(?:thin|oci):[^/@\\s]+/)$",
            Pattern.CASE_INSENSITIVE);

    String text() {
        return scalar.text();
    }

    /** Whether what comes after this text is the password or key in a URL. */
    static boolean isCredentialAfter(String before) {
        return CREDENTIAL_FOLLOWS.matcher(before).find();
    }

    static boolean hasUrl(String text) {
        return text.contains("://") || text.contains("jdbc:");
    }

    /** Whether a reference in this value stands for a secret. */
    boolean keepsSecret(Reference reference) {
        return secret || isCredentialAfter(reference.before());
    }

    /** Every value of the document. One that stages share, through an anchor or a connection, comes once for each. */
    static List<Value> allIn(Node document, SecretOptions options) {
        List<Value> values = new ArrayList<>();
        if (!(document instanceof Node.Members root)) {
            addOwner(document, null, options, values);
            return values;
        }
        Node connections = root.find("connections");
        root.members().forEach((name, member) -> {
            if (name.equals("stages") && member.value() instanceof Node.Items stages) {
                stages.items().forEach(stage -> addStage(stage, connections, options, values));
            } else if (name.equals("connections") && member.value() instanceof Node.Members named) {
                named.members().values().forEach(each -> addOwner(each.value(), null, options, values));
            } else if (root.find("stages") == null && member.value() instanceof Node.Members) {
                addOwner(member.value(), null, options, values);
            } else {
                addOwner(new Node.Members(Map.of(name, member), member.position()), "", options, values);
            }
        });
        Set<String> parameters = secretParametersOf(values);
        values.replaceAll(value -> parameters.contains(value.option.replaceFirst("^schedule\\.parameters\\.|.+", ""))
                ? new Value(value.scalar, value.option, true, value.servers)
                : value);
        return values;
    }

    static Set<String> secretParametersOf(List<Value> values) {
        Set<String> names = new HashSet<>();
        for (Value value : values) {
            for (Reference reference : Reference.in(value.text())) {
                if (reference.kind().equals("param") && value.keepsSecret(reference)) {
                    names.add(reference.name());
                }
            }
        }
        return names;
    }

    private static void addStage(Node stage, @Nullable Node connections, SecretOptions options, List<Value> values) {
        if (!(stage instanceof Node.Members own)) {
            addOwner(stage, null, options, values);
            return;
        }
        String type = own.find("type") instanceof Node.Scalar given ? given.text() : null;
        List<Node.Members> candidates = connectionsOf(own, connections);
        if (candidates.isEmpty()) {
            addOwner(own, type, options, values);
        }
        for (Node.Members connection : candidates) {
            Map<String, Node.Member> members = new LinkedHashMap<>(own.members());
            connection.members().forEach(members::putIfAbsent);
            members.remove("connection");
            addOwner(new Node.Members(members, stage.position()), type, options, values);
        }
    }

    /** A name that is only known at the start of a run may pick any of them. */
    private static List<Node.Members> connectionsOf(Node.Members stage, @Nullable Node connections) {
        if (!(stage.find("connection") instanceof Node.Scalar name && connections instanceof Node.Members named)) {
            return List.of();
        }
        return (name.text().contains("${")
                        ? named.members().values().stream().map(Node.Member::value)
                        : Stream.ofNullable(named.find(name.text())))
                .filter(Node.Members.class::isInstance)
                .map(Node.Members.class::cast)
                .toList();
    }

    private static void addOwner(Node owner, @Nullable String type, SecretOptions options, List<Value> values) {
        int first = values.size();
        Set<String> servers = new HashSet<>();
        walk(
                owner,
                new Value(new Node.Scalar("", Position.NONE), "", false, servers),
                key -> options.isSecret(type, key),
                values);
        values.subList(first, values.size()).forEach(value -> Servers.add(value, servers));
    }

    private static void walk(Node node, Value place, Predicate<String> isSecret, List<Value> values) {
        if (node instanceof Node.Scalar scalar) {
            values.add(new Value(scalar, place.option, place.secret, place.servers));
        } else if (node instanceof Node.Items list) {
            list.items().forEach(item -> walk(item, place, isSecret, values));
        } else if (node instanceof Node.Members map) {
            map.members().forEach((name, member) -> {
                String option = place.option.isEmpty() ? name : place.option + "." + name;
                walk(
                        member.value(),
                        new Value(place.scalar, option, place.secret || isSecret.test(name), place.servers),
                        isSecret,
                        values);
            });
        }
    }
}
