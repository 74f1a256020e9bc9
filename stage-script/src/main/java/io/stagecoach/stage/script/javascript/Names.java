package io.stagecoach.stage.script.javascript;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Token;
import org.mozilla.javascript.ast.Assignment;
import org.mozilla.javascript.ast.AstNode;
import org.mozilla.javascript.ast.AstRoot;
import org.mozilla.javascript.ast.CatchClause;
import org.mozilla.javascript.ast.ForInLoop;
import org.mozilla.javascript.ast.FunctionNode;
import org.mozilla.javascript.ast.InfixExpression;
import org.mozilla.javascript.ast.Loop;
import org.mozilla.javascript.ast.Name;
import org.mozilla.javascript.ast.ObjectProperty;
import org.mozilla.javascript.ast.PropertyGet;
import org.mozilla.javascript.ast.Scope;
import org.mozilla.javascript.ast.UpdateExpression;
import org.mozilla.javascript.ast.VariableDeclaration;
import org.mozilla.javascript.ast.VariableInitializer;

/** What a script does with the names at its top level, each set in the order of the text. */
final class Names {
    /** The names that it reads or writes there. */
    final Set<String> used = new LinkedHashSet<>();

    /** Those that it declares, functions included. */
    final Set<String> declared = new LinkedHashSet<>();

    /** Those that it assigns to, anywhere. */
    final Set<String> assigned = new LinkedHashSet<>();

    /** Those that it declares or assigns to outside functions, other than functions and the variables of loops. */
    final Set<String> results = new LinkedHashSet<>();

    /** Those that each run of it sets before anything reads them, so that they carry nothing from row to row. */
    final Set<String> temporary = new HashSet<>();

    /** The names after a dot. */
    final Set<String> properties = new HashSet<>();

    Names(AstRoot root) {
        Set<String> excluded = new HashSet<>();
        Set<String> usedEarly = new HashSet<>();
        root.visit(node -> {
            if (node instanceof Name name && !isVariable(name)) {
                properties.add(name.getIdentifier());
            } else if (node instanceof Name name && isGlobal(name)) {
                note(name, excluded, usedEarly);
            }
            return true;
        });
        results.removeAll(excluded);
        usedEarly.removeAll(excluded);
        temporary.removeAll(usedEarly);
    }

    private void note(Name name, Set<String> excluded, Set<String> usedEarly) {
        // Compiled code uses the interned name, and finds a variable soonest under that very string.
        String word = name.getIdentifier().intern();
        AstNode parent = name.getParent();
        boolean first = used.add(word);
        AstNode holder = holderOf(name);
        if (scopeOf(name) != null) {
            declared.add(word);
        }
        if (parent instanceof FunctionNode function && name.equals(function.getFunctionName())) {
            excluded.add(word);
            temporary.add(word);
        } else if (isTarget(name)) {
            assigned.add(word);
            if (holder instanceof VariableInitializer variable && variable.getInitializer() instanceof FunctionNode) {
                excluded.add(word);
            } else if (name.getEnclosingFunction() == null && !isInLoopHead(holder)) {
                results.add(word);
            }
            if (first
                    && holder instanceof VariableInitializer variable
                    && variable.getInitializer() != null
                    && variable.getParent().getParent() instanceof AstRoot) {
                temporary.add(word);
            }
        }
        if (name.getEnclosingFunction() != null || isInItsOwnValue(name)) {
            usedEarly.add(word);
        }
    }

    private static boolean isInItsOwnValue(Name name) {
        for (AstNode above = name.getParent(); above != null; above = above.getParent()) {
            if (above instanceof VariableInitializer variable
                    && variable.getTarget() instanceof Name target
                    && !target.equals(name)
                    && target.getIdentifier().equals(name.getIdentifier())) {
                return true;
            }
        }
        return false;
    }

    private static boolean isInLoopHead(AstNode holder) {
        AstNode above = holder.getParent();
        while (above instanceof VariableDeclaration
                || (above instanceof InfixExpression && above.getType() == Token.COMMA)) {
            above = above.getParent();
            if (above instanceof Loop loop && loop.getBody().getAbsolutePosition() <= holder.getAbsolutePosition()) {
                return false;
            }
        }
        return holder instanceof ForInLoop || above instanceof Loop;
    }

    private static boolean isGlobal(Name name) {
        for (AstNode above = name.getParent(); above != null; above = above.getParent()) {
            if (above instanceof CatchClause clause
                    && clause.getVarName() instanceof Name caught
                    && caught.getIdentifier().equals(name.getIdentifier())) {
                return false;
            }
        }
        Scope scope = scopeOf(name);
        return scope == null || scope instanceof AstRoot;
    }

    /** The scope that declares a name. Rhino's own answer doesn't look beyond the function that holds it. */
    static @Nullable Scope scopeOf(Name name) {
        for (AstNode above = name.getParent(); above != null; above = above.getParent()) {
            if (above instanceof Scope scope && scope.getSymbol(name.getIdentifier()) != null) {
                return scope;
            }
        }
        return null;
    }

    /** Whether a name stands for a variable, and not for a property. */
    static boolean isVariable(Name name) {
        AstNode parent = name.getParent();
        if (parent instanceof ObjectProperty property) {
            return name.equals(property.getValue());
        }
        return !(parent instanceof PropertyGet get && name.equals(get.getProperty()));
    }

    /** Whether a name is declared or assigned to here. */
    static boolean isTarget(Name name) {
        AstNode pattern = patternOf(name);
        AstNode holder = pattern.getParent();
        return holder instanceof UpdateExpression
                || (holder instanceof VariableInitializer variable && pattern.equals(variable.getTarget()))
                || (holder instanceof Assignment assignment && pattern.equals(assignment.getLeft()))
                || (holder instanceof ForInLoop loop && pattern.equals(loop.getIterator()));
    }

    /** The declaration, assignment or other node that holds a name or the pattern around it. */
    static AstNode holderOf(Name name) {
        return patternOf(name).getParent();
    }

    private static AstNode patternOf(AstNode node) {
        AstNode parent = node.getParent();
        boolean inPattern = parent.getType() == Token.ARRAYLIT
                || parent.getType() == Token.OBJECTLIT
                || parent instanceof ObjectProperty;
        return inPattern ? patternOf(parent) : node;
    }
}
