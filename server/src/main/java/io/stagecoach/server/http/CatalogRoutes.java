package io.stagecoach.server.http;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.stagecoach.runtime.library.Descriptor;
import io.stagecoach.runtime.library.OptionSpec;
import io.stagecoach.runtime.library.OptionType;
import io.stagecoach.runtime.library.StageType;
import io.stagecoach.runtime.log.Secrets;
import io.stagecoach.runtime.pipeline.Settings;
import io.stagecoach.runtime.pipeline.Suggestions;
import io.stagecoach.server.libraries.Denials;
import io.stagecoach.server.libraries.Libraries;
import io.stagecoach.server.wire.Refusal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Shows the stages and the libraries. */
public record CatalogRoutes(Libraries libraries, Denials denials) {
    private record StageView(
            String name,
            Descriptor.Kind kind,
            String library,
            boolean sideInput,
            String summary,
            String doc,
            List<OptionView> options) {
        static StageView of(StageType type) {
            Descriptor stage = type.descriptor();
            return new StageView(
                    stage.name(),
                    stage.kind(),
                    type.library().id(),
                    stage.sideInput(),
                    stage.summary(),
                    stage.doc(),
                    OptionView.of(stage.options()));
        }
    }

    private record OptionView(
            String name,
            String doc,
            TypeView type,
            boolean required,
            boolean secret,
            boolean tuning,
            @JsonProperty("switch") boolean mayBeSwitched,
            @JsonProperty("default") @Nullable String fallback,
            @Nullable String min,
            @Nullable String max) {
        private static final Set<OptionType.Kind> NUMBERS =
                Set.of(OptionType.Kind.INT, OptionType.Kind.LONG, OptionType.Kind.DOUBLE, OptionType.Kind.DECIMAL);

        static List<OptionView> of(List<OptionSpec> options) {
            return options.stream().map(OptionView::of).toList();
        }

        private static OptionView of(OptionSpec option) {
            boolean number = NUMBERS.contains(option.type().kind());
            return new OptionView(
                    option.name(),
                    option.doc(),
                    TypeView.of(option.type()),
                    option.required(),
                    option.type().kind() == OptionType.Kind.SECRET || Secrets.isSecretName(option.name()),
                    option.tuning(),
                    option.isSwitch(),
                    option.fallback(),
                    number && option.min() != Long.MIN_VALUE ? Long.toString(option.min()) : null,
                    number && option.max() != Long.MAX_VALUE ? Long.toString(option.max()) : null);
        }
    }

    private record TypeView(
            OptionType.Kind kind,
            String description,
            @Nullable List<String> values,
            @Nullable TypeView element,
            @Nullable List<OptionView> options) {
        static TypeView of(OptionType type) {
            OptionType.Kind kind = type.kind();
            return new TypeView(
                    kind,
                    type.describe(),
                    kind == OptionType.Kind.ENUM ? type.constants() : null,
                    kind == OptionType.Kind.LIST || kind == OptionType.Kind.MAP ? of(type.elements()) : null,
                    kind == OptionType.Kind.RECORD ? OptionView.of(type.options()) : null);
        }
    }

    public List<Route> routes() {
        return List.of(
                Route.get(
                        "/api/stages",
                        call -> stages().values().stream().map(StageView::of).toList()),
                Route.get("/api/stages/{type}", call -> stage(call.context().pathParam("type"))),
                Route.get("/api/settings", call -> OptionView.of(Settings.SPECS)),
                Route.get("/api/libraries", call -> libraries.current().view(denials)));
    }

    private Map<String, StageType> stages() {
        return libraries.current().catalog().stages();
    }

    private StageView stage(String name) {
        StageType type = stages().get(name);
        if (type == null) {
            throw Refusal.notFound("There is no stage \"" + name + "\"." + Suggestions.offer(name, stages().keySet()));
        }
        return StageView.of(type);
    }
}
