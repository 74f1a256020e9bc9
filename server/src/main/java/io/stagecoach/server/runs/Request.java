package io.stagecoach.server.runs;

import static java.util.Objects.requireNonNullElse;

import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.engine.RunOptions;
import io.stagecoach.runtime.log.Secrets;
import io.stagecoach.runtime.state.RunIds;
import io.stagecoach.server.wire.Refusal;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a run is to be started. The history keeps it, secrets and all, for as long as the run may have to be resumed. */
public record Request(Map<String, String> parameters, boolean follow, String runId, RunOptions.Restart restart) {
    private static final int MOST_PARAMETERS = 100;
    private static final int MAX_NAME_CHARACTERS = 200;
    private static final int MAX_VALUE_CHARACTERS = 10_000;

    /** As the API takes it. */
    public record Body(
            @Nullable Map<String, String> parameters,
            boolean follow,
            @Nullable String runId,
            @Nullable String restart) {
        public Request checked() {
            String id = requireNonNullElse(runId, "");
            if (id.length() > MAX_NAME_CHARACTERS || RunIds.isMadeUp(id)) {
                throw Refusal.badRequest("`runId` has at most " + MAX_NAME_CHARACTERS
                        + " characters, and does not start with \"auto:\".");
            }
            RunOptions.Restart choice = Stream.of(RunOptions.Restart.values())
                    .filter(each -> Report.word(each).equals(requireNonNullElse(restart, "when-safe")))
                    .findFirst()
                    .orElseThrow(() -> Refusal.badRequest(
                            "`restart` is when-safe, resume, afresh, commit-landed or commit-lost."));
            return new Request(Request.checked(parameters), follow, id.isEmpty() ? RunIds.makeUp() : id, choice);
        }
    }

    static Request scheduled(Map<String, String> parameters) {
        return new Request(parameters, false, RunIds.makeUp(), RunOptions.Restart.WHEN_SAFE);
    }

    static Map<String, String> checked(@Nullable Map<String, String> parameters) {
        Map<String, String> given = requireNonNullElse(parameters, Map.of());
        if (given.size() > MOST_PARAMETERS
                || given.entrySet().stream()
                        .anyMatch(each -> each.getValue() == null
                                || each.getKey().length() > MAX_NAME_CHARACTERS
                                || each.getValue().length() > MAX_VALUE_CHARACTERS)) {
            throw Refusal.badRequest("There may be " + MOST_PARAMETERS + " parameters, each text of at most "
                    + MAX_VALUE_CHARACTERS + " characters.");
        }
        return given;
    }

    /** The same run, taken up again. What the user answered was about the state before it. */
    Request resumed() {
        return new Request(parameters, follow, runId, RunOptions.Restart.WHEN_SAFE);
    }

    Map<String, String> shownParameters(Set<String> secret) {
        Map<String, String> shown = new TreeMap<>();
        parameters.forEach((name, value) -> shown.put(
                name, secret.contains(name) || Secrets.isSecretName(name) ? "****" : Secrets.maskCredentials(value)));
        return shown;
    }

    @Override
    public String toString() {
        return runId;
    }
}
