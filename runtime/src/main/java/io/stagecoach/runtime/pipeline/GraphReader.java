package io.stagecoach.runtime.pipeline;

import io.stagecoach.api.BatchMaker;
import io.stagecoach.runtime.document.DocumentException;
import io.stagecoach.runtime.document.Node;
import io.stagecoach.runtime.document.Position;
import io.stagecoach.runtime.library.Catalog;
import io.stagecoach.runtime.library.Descriptor;
import io.stagecoach.runtime.library.Library;
import io.stagecoach.runtime.library.StageType;
import io.stagecoach.runtime.log.FileFailures;
import io.stagecoach.runtime.log.Secrets;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks a pipeline against the catalog, without running any stage's code. */
public final class GraphReader {
    private static final Pattern ID = Pattern.compile("[\\p{L}\\d_-]{1,100}");
    private static final int MAX_STAGES = 1000;

    private final Pipeline pipeline;
    private final Catalog catalog;
    private final Problems problems;
    private final Substitution substitution;
    private final OptionBinder binder;
    private final Connections connections;
    private final Map<OptionGrants, Library> granted = new LinkedHashMap<>();
    private final Set<String> ids = new LinkedHashSet<>();

    private GraphReader(Pipeline pipeline, Catalog catalog, Secrets secrets, Problems problems) {
        this.pipeline = pipeline;
        this.catalog = catalog;
        this.problems = problems;
        this.substitution = new Substitution(pipeline, catalog.policy(), secrets);
        this.binder = new OptionBinder(substitution, secrets, problems);
        this.connections = new Connections(substitution, problems);
    }

    /** The pipeline's graph, or nothing if it has problems. Its secrets are added to {@code secrets}. */
    public static Optional<Graph> read(Pipeline pipeline, Catalog catalog, Secrets secrets, Problems problems) {
        try {
            Graph graph = new GraphReader(pipeline, catalog, secrets, problems).graph(pipeline.document());
            return problems.count() == 0 ? Optional.ofNullable(graph) : Optional.empty();
        } catch (DocumentException e) {
            problems.add(e.position(), String.valueOf(e.getMessage()));
        } catch (IOException e) {
            problems.add(Position.NONE, "can't read the pipeline: " + FileFailures.reason(e));
        }
        return Optional.empty();
    }

    private @Nullable Graph graph(Node document) {
        if (!(document instanceof Node.Members root)) {
            problems.add(
                    document.position(), "a pipeline is a map with a list of `stages`, not " + document.describe());
            return null;
        }
        Settings settings = Settings.read(root, pipeline.defaultName(), binder, problems);
        if (!(root.find("stages") instanceof Node.Items list) || list.items().isEmpty()) {
            problems.add(root.position(), "a pipeline needs a list of `stages`");
            return null;
        }
        if (list.items().size() > MAX_STAGES) {
            problems.add(list.position(), "a pipeline may have " + MAX_STAGES + " stages at most");
            return null;
        }
        connections.read(root.find(Connections.SETTING));
        List<StageNode> stages = new ArrayList<>();
        String above = null;
        for (Node item : list.items()) {
            if (item instanceof Node.Members written) {
                String id = id(written);
                stage(id, written, above).ifPresent(stages::add);
                above = id;
            } else {
                problems.add(item.position(), "a stage is a map with an `id` and a `type`, not " + item.describe());
            }
        }
        // Only now are all the secret files known.
        for (Map.Entry<OptionGrants, Library> entry : granted.entrySet()) {
            entry.getKey().check(entry.getValue(), problems);
        }
        Loops.refuse(stages, problems);
        return new Graph(
                settings,
                substitution.identifyingParameters(),
                substitution.unusedParameters(),
                new Wiring(stages, ids, problems).sorted());
    }

    private String id(Node.Members written) {
        Node given = written.find("id") == null ? written.find("type") : written.find("id");
        if (!(given instanceof Node.Scalar id)) {
            if (written.find("id") != null) {
                problems.add(written.position(), "a stage's `id` is a single word");
            }
            return "";
        }
        if (!ID.matcher(id.text()).matches()) {
            problems.add(id.position(), "the id \"" + id.text() + "\" may only hold letters, digits, - and _");
        }
        if (!ids.add(id.text())) {
            problems.add(id.position(), "two stages have the id \"" + id.text() + "\"; give each an `id` of its own");
        }
        return id.text();
    }

    private Optional<StageNode> stage(String id, Node.Members written, @Nullable String above) {
        if (!(written.find("type") instanceof Node.Scalar name)) {
            problems.add(written.position(), "this stage needs a `type`; `stagecoach stages` lists them");
            return Optional.empty();
        }
        StageType type = pipeline.attachments()
                .stages()
                .getOrDefault(id, catalog.stages().get(name.text()));
        if (type == null) {
            problems.add(
                    name.position(),
                    "there is no stage \"" + name.text() + "\"."
                            + Suggestions.offer(name.text(), catalog.stages().keySet()));
            return Optional.empty();
        }
        if (catalog.refuses(type)) {
            problems.add(
                    name.position(),
                    "this JVM runs without the guard, so a " + name.text()
                            + " stage would have all of the program's permissions."
                            + " If the scripts are as trusted as the program, call trustScripts() on the runtime's builder.");
        }
        Descriptor descriptor = type.descriptor();
        Set<String> reserved = new HashSet<>(Set.of("id", "type", "input", Isolation.KEY));
        if (descriptor.sideInput()) {
            reserved.add("with");
        }
        if (descriptor.options().stream().anyMatch(option -> option.name().equals(Connections.KEY))) {
            return Optional.of(node(id, type, written, reserved, above));
        }
        reserved.add(Connections.KEY);
        return connections.complete(written, reserved).map(whole -> node(id, type, whole, reserved, above));
    }

    private StageNode node(
            String id, StageType type, Node.Members written, Set<String> reserved, @Nullable String above) {
        Descriptor descriptor = type.descriptor();
        OptionBinder.Bound bound = binder.bind(descriptor.name(), descriptor.options(), written, reserved);
        List<Port> side = descriptor.sideInput() ? ports(written.find("with")) : List.of();
        if (descriptor.sideInput() && side.isEmpty()) {
            problems.add(written.position(), descriptor.name() + " needs the option \"with\": its second input");
        }
        List<Port> inputs = inputs(id, descriptor, written, above);
        OptionGrants grants = new OptionGrants(descriptor.kind(), bound.written());
        granted.put(grants, type.library());
        Node.Member tier = written.members().get(Isolation.KEY);
        Optional<Isolation> isolation = tier == null ? Optional.empty() : Isolation.read(tier, binder, problems);
        return new StageNode(
                id,
                type,
                bound.values(),
                grants.grants(),
                grants.localOptions(),
                isolation,
                bound.identity(),
                inputs,
                side,
                written);
    }

    private List<Port> inputs(String id, Descriptor descriptor, Node.Members written, @Nullable String above) {
        Node given = written.find("input");
        if (descriptor.kind() == Descriptor.Kind.SOURCE) {
            if (given != null) {
                problems.add(given.position(), descriptor.name() + " is a source, so it takes no `input`");
            }
            return List.of();
        }
        if (given == null && above != null) {
            return List.of(new Port(above, BatchMaker.MAIN, written.position()));
        }
        List<Port> ports = ports(given);
        if (ports.isEmpty()) {
            problems.add(
                    written.position(), "\"" + id + "\" has no input: put a source above it, or name one in `input`");
        }
        return ports;
    }

    private List<Port> ports(@Nullable Node given) {
        List<Port> ports = new ArrayList<>();
        if (given == null) {
            return ports;
        }
        for (Node item : given instanceof Node.Items list ? list.items() : List.of(given)) {
            if (item instanceof Node.Scalar reference) {
                ports.add(Port.parse(reference.text(), reference.position()));
            } else {
                problems.add(item.position(), "an input is an id or id.output, not " + item.describe());
            }
        }
        return ports;
    }
}
