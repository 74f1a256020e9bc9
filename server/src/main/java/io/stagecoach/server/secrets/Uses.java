package io.stagecoach.server.secrets;

import io.stagecoach.runtime.document.DocumentException;
import io.stagecoach.runtime.document.Node;
import io.stagecoach.runtime.document.Position;
import io.stagecoach.runtime.document.Yaml;
import io.stagecoach.runtime.log.Secrets;
import io.stagecoach.runtime.pipeline.Pipeline;
import io.stagecoach.runtime.pipeline.Reference;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds where the files of a folder put what their readers may not see, and for which servers. */
final class Uses {
    private final Map<Path, Node> documents;
    private final Path folder;
    private final SecretOptions options;
    private final ReferenceScreen screen;
    private final Map<Path, Optional<Node>> outside = new HashMap<>();

    /** @param base where the value's relative paths start, if it has any */
    record Use(String option, String text, String base, Set<String> servers) {}

    /** How a message names a use, and what it advises. */
    record Sighting(String what, String advice, Position position) {}

    /** @param documents those of the folder's files, by their real paths */
    Uses(Map<Path, Node> documents, Path folder, SecretOptions options, ReferenceScreen screen) {
        this.documents = documents;
        this.folder = folder;
        this.options = options;
        this.screen = screen;
    }

    Map<Use, Sighting> ofAll() {
        Map<Use, Sighting> found = new LinkedHashMap<>();
        documents.values().forEach(document -> found.putAll(of(document)));
        return found;
    }

    Map<Use, Sighting> of(Node document) {
        Map<Use, Sighting> found = new LinkedHashMap<>();
        if (!(document instanceof Node.Members root && root.find("connections") instanceof Node.Scalar name)) {
            Value.allIn(document, options).forEach(value -> addReferences(value, found));
            return found;
        }
        Optional<Path> file = Optional.of(name.text())
                .filter(text -> !text.contains("${") && text.indexOf('\0') < 0)
                .map(folder::resolve);
        if (file.map(ReferenceScreen::real).filter(documents::containsKey).isEmpty()) {
            // A stage could have written it.
            found.put(
                    new Use("connections", name.text(), "", Set.of()),
                    new Sighting("this file of connections", "", name.position()));
        }
        Optional<Node> connections = file.flatMap(path -> read(path).map(read -> read.in(path.toString())));
        if (connections.isPresent()) {
            addBorrowed(root, connections.get(), found);
            return found;
        }
        for (Value value : Value.allIn(root, options)) {
            addReferences(value, found);
            if (value.option().equals("connection")) {
                add(value, name.text(), "this connection", "", found);
            }
        }
        return found;
    }

    private Optional<Node> read(Path file) {
        Node known = documents.get(ReferenceScreen.real(file));
        return known != null ? Optional.of(known) : outside.computeIfAbsent(file, Uses::readOutside);
    }

    private static Optional<Node> readOutside(Path file) {
        try {
            return Files.isRegularFile(file) ? Optional.of(Yaml.read(Pipeline.readText(file))) : Optional.empty();
        } catch (IOException | DocumentException e) {
            return Optional.empty();
        }
    }

    /** A password that is written in a file of connections is for its connection's servers. */
    private void addBorrowed(Node.Members root, Node connections, Map<Use, Sighting> found) {
        Map<String, Node.Member> members = new HashMap<>();
        members.put("connections", new Node.Member(connections.position(), connections));
        Set<List<Object>> atHome = new HashSet<>();
        Value.allIn(new Node.Members(members, root.position()), options)
                .forEach(value -> atHome.add(List.of(value.scalar().position(), value.servers())));
        root.members().forEach(members::putIfAbsent);
        for (Value value : Value.allIn(new Node.Members(members, root.position()), options)) {
            addReferences(value, found);
            Position position = value.scalar().position();
            boolean holdsSecret =
                    value.secret() || !Secrets.maskCredentials(value.text()).equals(value.text());
            if (holdsSecret && !position.file().isEmpty() && !atHome.contains(List.of(position, value.servers()))) {
                add(value, position.file(), "a connection's \"" + value.option() + "\" for this server", "", found);
            }
        }
    }

    private void addReferences(Value value, Map<Use, Sighting> found) {
        String file = value.scalar().position().file();
        Path base = file.isEmpty() ? folder : Path.of(file).resolveSibling("").normalize();
        Reference.in(value.text()).stream()
                .filter(reference -> !reference.kind().equals("param") && !screen.isPublic(reference, base))
                .findFirst()
                .ifPresent(reference -> add(
                        value,
                        value.text().contains("${file:") ? base.toString() : "",
                        // Of another file, not even the names are shown.
                        (file.isEmpty()
                                        ? reference.written() + " in \"" + value.option() + "\""
                                        : "a connection's secret")
                                + (value.servers().isEmpty() ? "" : " for this server"),
                        value.keepsSecret(reference) || !file.isEmpty() ? "" : " " + ReferenceScreen.advice(reference),
                        found));
    }

    private static void add(Value value, String base, String what, String advice, Map<Use, Sighting> found) {
        Position position = value.scalar().position();
        found.putIfAbsent(
                new Use(value.option(), value.text(), base, value.servers()),
                new Sighting(what, advice, position.file().isEmpty() ? position : Position.NONE));
    }
}
