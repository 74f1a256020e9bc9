package io.stagecoach.runtime.pipeline;

import io.stagecoach.api.Keys;
import io.stagecoach.api.StageException;
import io.stagecoach.runtime.document.Node;
import io.stagecoach.runtime.document.Position;
import io.stagecoach.runtime.library.Descriptor;
import io.stagecoach.runtime.library.StageType;
import io.stagecoach.security.Grants;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One checked stage of a pipeline.
 *
 * @param grants for the paths and addresses that the pipeline wrote in the options
 * @param localOptions the options that name a file, a stream or an address that only this machine has
 * @param identity the options that decide which rows move where, as text
 * @param side the side input of a joining processor
 * @param written what the file holds for this stage, and what its connection adds
 */
public record StageNode(
        String id,
        StageType type,
        Map<String, Object> options,
        Grants grants,
        List<String> localOptions,
        Optional<Isolation> isolation,
        String identity,
        List<Port> inputs,
        List<Port> side,
        Node.Members written) {

    public Descriptor.Kind kind() {
        return type.descriptor().kind();
    }

    public List<Port> allInputs() {
        return Stream.concat(inputs.stream(), side.stream()).toList();
    }

    /** The place of an option, else of the stage. */
    public Position positionOf(@Nullable String option) {
        Node.Member member = option == null ? null : written.members().get(option);
        return member == null ? written.position() : member.position();
    }

    /** The place that a stage's failure blames. */
    public Position positionOf(StageException fault) {
        String option = fault.option();
        return option != null && fault.line() > 0 && written.find(option) instanceof Node.Scalar scalar
                ? scalar.positionOf(fault.line(), fault.column())
                : positionOf(option);
    }

    /** A sentence to follow a failure that blames a list, if that was written as one text with commas; else empty. */
    public String adviceOn(StageException fault) {
        String option = fault.option();
        boolean joined = option != null
                && fault.code().endsWith("-missing")
                && (options.get(option) instanceof List || options.get(option) instanceof Keys)
                && written.find(option) instanceof Node.Scalar scalar
                && scalar.text().contains(",");
        return joined
                ? " Without brackets that is one name; write several in brackets, as in `" + option + ": [a, b]`."
                : "";
    }

    /** The stage's options hold secrets, so they are never printed. */
    @Override
    public String toString() {
        return id;
    }
}
