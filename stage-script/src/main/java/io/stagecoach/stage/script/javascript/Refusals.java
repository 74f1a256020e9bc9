package io.stagecoach.stage.script.javascript;

import io.stagecoach.api.StageException;
import io.stagecoach.stage.script.ScriptText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.mozilla.javascript.ast.AstNode;
import org.mozilla.javascript.ast.AstRoot;
import org.mozilla.javascript.ast.FunctionCall;
import org.mozilla.javascript.ast.Loop;
import org.mozilla.javascript.ast.Name;
import org.mozilla.javascript.ast.ObjectProperty;
import org.mozilla.javascript.ast.RegExpLiteral;
import org.mozilla.javascript.ast.Scope;
import org.mozilla.javascript.ast.StringLiteral;
import org.mozilla.javascript.ast.TaggedTemplateLiteral;
import org.mozilla.javascript.ast.TemplateCharacters;
import org.mozilla.javascript.ast.VariableInitializer;

/** Refuses the constructs that Rhino would run with a wrong result, and values that are substituted out of place. */
final class Refusals {
    private final ScriptText text;
    private final String source;
    private final Set<Integer> constants;

    /** @param constants where the declarations start that were written with {@code const} */
    Refusals(ScriptText text, String source, Set<Integer> constants) {
        this.text = text;
        this.source = source;
        this.constants = constants;
    }

    void check(AstRoot root) {
        List<Name> variables = new ArrayList<>();
        root.visit(node -> {
            if (node instanceof Name name && Names.isVariable(name)) {
                variables.add(name);
                checkVariable(name);
            } else if (holdsMisplacedValue(node)) {
                throw text.misplacedValue(lineOf(node), columnOf(node));
            }
            return true;
        });
        checkConstants(variables);
    }

    private void checkVariable(Name name) {
        String word = name.getIdentifier();
        Scope scope = Names.scopeOf(name);
        if (ScriptText.holdsPlaceholder(word) && (text.valueNamed(word) == null || Names.isTarget(name))) {
            throw text.misplacedValue(lineOf(name), columnOf(name));
        } else if (scope == null
                && (word.equals("eval") || (word.equals("Function") && name.getParent() instanceof FunctionCall))) {
            throw refusal(name, word + " is not available, because the code that it runs could not be checked");
        } else if (scope instanceof Loop
                && !Objects.equals(name.getEnclosingFunction(), scope.getEnclosingFunction())) {
            throw refusal(
                    name,
                    "a function uses the loop's variable \"" + word + "\", and this engine would show it the"
                            + " last value, not that of its turn. Copy it in the loop's body: let own = " + word + ";");
        }
    }

    private static boolean holdsMisplacedValue(AstNode node) {
        if (node instanceof StringLiteral literal && node.getParent() instanceof ObjectProperty property) {
            return node.equals(property.getKey()) && ScriptText.holdsPlaceholder(literal.getValue());
        } else if (node instanceof TemplateCharacters characters
                && node.getParent().getParent() instanceof TaggedTemplateLiteral) {
            return ScriptText.holdsPlaceholder(characters.getRawValue());
        }
        return (node instanceof Name name && ScriptText.holdsPlaceholder(name.getIdentifier()))
                || (node instanceof RegExpLiteral regex && ScriptText.holdsPlaceholder(regex.getValue()));
    }

    private void checkConstants(List<Name> variables) {
        Map<Scope, Set<String>> fixed = new HashMap<>();
        List<Name> targets = variables.stream().filter(Names::isTarget).toList();
        for (Name name : targets) {
            if (Names.holderOf(name) instanceof VariableInitializer variable
                    && constants.contains(variable.getParent().getAbsolutePosition())) {
                fixed.computeIfAbsent(Names.scopeOf(name), scope -> new HashSet<>())
                        .add(name.getIdentifier());
            }
        }
        for (Name name : targets) {
            if (!(Names.holderOf(name) instanceof VariableInitializer)
                    && fixed.getOrDefault(Names.scopeOf(name), Set.of()).contains(name.getIdentifier())) {
                throw refusal(name, "\"" + name.getIdentifier() + "\" is a constant, and can't be assigned to");
            }
        }
    }

    private StageException refusal(AstNode node, String reason) {
        return text.refusal(lineOf(node), columnOf(node), reason);
    }

    private int lineOf(AstNode node) {
        return (int) source.chars()
                        .limit(node.getAbsolutePosition())
                        .filter(unit -> unit == '\n')
                        .count()
                + 1;
    }

    private int columnOf(AstNode node) {
        return node.getAbsolutePosition() - source.lastIndexOf('\n', node.getAbsolutePosition());
    }
}
