package io.stagecoach.datax;

import io.stagecoach.runtime.document.Node;
import io.stagecoach.runtime.document.Position;
import io.stagecoach.runtime.log.Secrets;
import io.stagecoach.runtime.pipeline.PipelineBuilder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Gives a job's stages their ids and inputs. */
final class Assembly {
    static final String READER = "reader";
    static final String THROTTLE = "speed";
    static final String TRANSFORMER = "transformer";

    private static final String MASK = "****";

    private final List<Map<String, Object>> stages = new ArrayList<>();
    private final List<Position> positions = new ArrayList<>();
    private final List<String> rejecting = new ArrayList<>();
    private final Map<String, Object> settings;
    private final boolean forShow;

    /** @param forShow whether people will read it, so that it has no passwords and no stage that only counts */
    Assembly(Translation job, Path dirtyRows, boolean forShow) {
        this.settings = job.settings();
        this.forShow = forShow;
        for (int index = 0; index < job.chains().size(); index++) {
            add(
                    job.chains().get(index),
                    suffix(index, job.chains().size()),
                    job.speed().isLimited() || !forShow);
        }
        Map<String, Object> dirty = new LinkedHashMap<>();
        dirty.put("id", "dirty");
        dirty.put("type", "file-target");
        dirty.put("input", rejecting.stream().map(id -> id + ".errors").toList());
        dirty.put("path", literal(dirtyRows.toString()));
        dirty.put("format", "jsonl");
        stages.add(dirty);
        positions.add(Position.NONE);
    }

    private static String suffix(int index, int count) {
        return count == 1 ? "" : "-" + (index + 1);
    }

    private void add(Translation.Chain chain, String suffix, boolean throttled) {
        List<String> inputs = new ArrayList<>();
        for (Draft source : chain.sources()) {
            String id = READER + suffix + suffix(inputs.size(), chain.sources().size());
            add(id, source, List.of());
            inputs.add(id);
        }
        Map<String, Draft> rest = new LinkedHashMap<>();
        chain.columns().ifPresent(columns -> rest.put("columns", columns));
        if (throttled) {
            rest.put(THROTTLE, chain.throttle());
        }
        for (int index = 0; index < chain.transformers().size(); index++) {
            rest.put(TRANSFORMER + (index + 1), chain.transformers().get(index));
        }
        chain.writer().forEach(stage -> rest.put(stage.type.equals("dx-lines") ? "lines" : "writer", stage));
        rest.forEach((id, stage) -> {
            add(id + suffix, stage, inputs.size() > 1 ? List.copyOf(inputs) : List.of());
            inputs.clear();
        });
    }

    private void add(String id, Draft draft, List<String> inputs) {
        Map<String, Object> stage = new LinkedHashMap<>();
        stage.put("id", id);
        stage.put("type", literal(draft.type));
        if (!inputs.isEmpty()) {
            stage.put("input", inputs);
        }
        String variable = id.startsWith(READER) ? "READER" : "WRITER";
        draft.options.forEach((option, value) -> stage.put(option, shown(option, literal(value), variable)));
        stages.add(stage);
        positions.add(draft.position);
        if (!List.of("throttle", "dx-lines", "discard", "generator", "file-target")
                .contains(draft.type)) {
            rejecting.add(id);
        }
    }

    private Object shown(String option, Object value, String variable) {
        if (!forShow) {
            return value;
        }
        return switch (option) {
            case "password" -> "${env:" + variable + "_PASSWORD}";
            case "url", "fallbackUrls" ->
                eachText(
                        value,
                        url -> Secrets.maskCredentials(url).replace(MASK, "${env:" + variable + "_URL_PASSWORD}"));
            default -> value;
        };
    }

    /** Nothing in a job refers to the environment, a file or a pipeline's parameter. */
    private static Object literal(Object value) {
        return eachText(value, PipelineBuilder::literal);
    }

    private static Object eachText(Object value, UnaryOperator<String> change) {
        if (value instanceof Map<?, ?> members) {
            Map<Object, Object> changed = new LinkedHashMap<>();
            members.forEach((name, member) -> changed.put(name, eachText(member, change)));
            return changed;
        } else if (value instanceof List<?> items) {
            return items.stream().map(item -> eachText(item, change)).toList();
        }
        return value instanceof String text ? change.apply(text) : value;
    }

    /** The ids of the stages that can reject rows. */
    List<String> rejecting() {
        return rejecting;
    }

    Map<String, Object> document() {
        Map<String, Object> document = new LinkedHashMap<>(settings);
        document.put("stages", stages.subList(0, size()));
        return document;
    }

    /** The document, with each stage at the place of its plugin in the job's file. */
    Node tree() {
        Map<String, Node.Member> members = new LinkedHashMap<>(((Node.Members) Node.of(settings)).members());
        List<Node> items = IntStream.range(0, size())
                .mapToObj(index -> Node.of(stages.get(index), positions.get(index)))
                .toList();
        members.put("stages", new Node.Member(Position.NONE, new Node.Items(items, Position.NONE)));
        return new Node.Members(members, Position.NONE);
    }

    /** Where no stage rejects rows, none writes them. */
    private int size() {
        return stages.size() - (rejecting.isEmpty() ? 1 : 0);
    }
}
