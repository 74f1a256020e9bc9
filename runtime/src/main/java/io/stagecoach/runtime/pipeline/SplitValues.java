package io.stagecoach.runtime.pipeline;

import io.stagecoach.runtime.document.Node;
import io.stagecoach.runtime.document.Position;
import io.stagecoach.runtime.log.Secrets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;

/** Finds the values that YAML cut at a comma, as in <code>{a: round(x, 2)}</code>, where the rest became names. */
final class SplitValues {
    private SplitValues() {}

    /**
     * The members without those pieces.
     *
     * @param onSplit gets the name and place of each value that was cut
     */
    static Node.Members without(Node.Members given, BiConsumer<String, Position> onSplit) {
        Map<String, Node.Member> whole = new LinkedHashMap<>();
        String open = null;
        boolean reported = false;
        for (Map.Entry<String, Node.Member> entry : given.members().entrySet()) {
            Node value = entry.getValue().value();
            Node.Member cut = open == null ? null : whole.get(open);
            if (open == null
                    || cut == null
                    || !(value instanceof Node.Empty)
                    || value.position().line() != cut.position().line()) {
                whole.put(entry.getKey(), entry.getValue());
                // The pieces of a password must not be quoted as unknown options.
                open = Secrets.isSecretName(entry.getKey())
                                || (value instanceof Node.Scalar scalar && leavesParenthesisOpen(scalar.text()))
                        ? entry.getKey()
                        : null;
                reported = false;
            } else if (!reported) {
                onSplit.accept(open, cut.value().position());
                reported = true;
            }
        }
        return new Node.Members(whole, given.position());
    }

    private static boolean leavesParenthesisOpen(String text) {
        return text.replace("(", "").length() < text.replace(")", "").length();
    }
}
