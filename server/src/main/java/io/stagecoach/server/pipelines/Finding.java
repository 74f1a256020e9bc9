package io.stagecoach.server.pipelines;

import io.stagecoach.runtime.document.Node;
import io.stagecoach.runtime.document.Position;
import io.stagecoach.runtime.pipeline.Problem;
import io.stagecoach.server.wire.Wire;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A problem, with the stage and option at its place. */
public record Finding(
        String message,
        int line,
        int column,
        @Nullable String file,
        @Nullable String stage,
        @Nullable String option) {
    private static final Pattern MISSING = Pattern.compile("^\\S+ needs the option \"([^\"]+)\"");
    private static final Comparator<Position> ORDER =
            Comparator.comparingInt(Position::line).thenComparingInt(Position::column);

    public static List<Finding> of(List<Problem> problems, Node document) {
        return problems.stream()
                .map(problem -> of(problem.message(), problem.position(), document))
                .toList();
    }

    public static Finding of(String message, Position position, Node document) {
        String stage = null;
        String option = null;
        if (position.file().isEmpty() && document instanceof Node.Members root && !position.equals(root.position())) {
            option = keyAt(root, position);
        }
        if ("stages".equals(option)) {
            option = null;
            for (Node.Members written : Outline.stagesIn(document)) {
                if (ORDER.compare(written.position(), position) <= 0) {
                    Matcher missing = MISSING.matcher(message);
                    stage = Outline.idOf(written);
                    option = !position.equals(written.position())
                            ? keyAt(written, position)
                            : missing.find() ? missing.group(1) : null;
                }
            }
        }
        return new Finding(
                message, position.line(), position.column(), Wire.unlessEmpty(position.file()), stage, option);
    }

    private static @Nullable String keyAt(Node.Members map, Position position) {
        return map.members().entrySet().stream()
                .filter(member -> ORDER.compare(member.getValue().position(), position) <= 0)
                .max(Comparator.comparing(member -> member.getValue().position(), ORDER))
                // Without a space after its colon, a value ends up in the key.
                .map(member -> member.getKey().split(":", 2)[0])
                .orElse(null);
    }
}
