package io.stagecoach.stage.script.javascript;

import io.stagecoach.stage.script.ScriptText;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.IntStream;
import org.mozilla.javascript.Node;
import org.mozilla.javascript.Token;
import org.mozilla.javascript.ast.ScriptNode;

/** Rewrites Rhino's intermediate tree, so that each operator that could lose digits calls one of {@link Operators}. */
final class OperatorCalls {
    private final ScriptText text;

    OperatorCalls(ScriptText text) {
        this.text = text;
    }

    void rewrite(ScriptNode script) {
        visit(script);
        for (int index = 0; index < script.getFunctionCount(); index++) {
            rewrite(script.getFunctionNode(index));
        }
    }

    private void visit(Node node) {
        if (node.getType() == Token.SETPROP_OP || node.getType() == Token.SETELEM_OP) {
            spellOutUpdate(node);
        }
        for (Node child = node.getFirstChild(); child != null; child = child.getNext()) {
            visit(child);
        }
        if (node.getProp(Node.OBJECT_IDS_PROP) instanceof Object[] keys) {
            Arrays.stream(keys).filter(Node.class::isInstance).forEach(key -> visit((Node) key));
        }
        switch (node.getType()) {
            case Token.ADD,
                    Token.SUB,
                    Token.MUL,
                    Token.DIV,
                    Token.MOD,
                    Token.EXP,
                    Token.NEG,
                    Token.POS,
                    Token.STRING_CONCAT,
                    Token.EQ,
                    Token.NE,
                    Token.SHEQ,
                    Token.SHNE,
                    Token.LT,
                    Token.LE,
                    Token.GT,
                    Token.GE -> {
                if (node.getFirstChild().getType() != Token.USE_STACK) {
                    becomeCall(node, Operators.nameOf(node.getType()));
                }
            }
            case Token.IFEQ, Token.IFNE, Token.HOOK, Token.NOT -> test(node);
            case Token.AND, Token.OR -> choose(node);
            case Token.INC, Token.DEC -> step(node);
            case Token.GETELEM, Token.SETELEM ->
                wrapKey(node, node.getFirstChild().getNext());
            case Token.IN -> wrapKey(node, node.getFirstChild());
            case Token.CALL -> convertIn(node);
            case Token.LET -> initialise(node);
            case Token.STRING -> node.setString(text.fill(node.getString()));
            default -> {}
        }
    }

    /** {@code a.b += c} becomes {@code store(reference(a, "b"), last() + c)}. */
    private static void spellOutUpdate(Node node) {
        Node operation = node.getLastChild();
        if (Set.of(Token.ADD, Token.SUB, Token.MUL, Token.DIV, Token.MOD, Token.EXP)
                .contains(operation.getType())) {
            operation.replaceChild(operation.getFirstChild(), call("last"));
            node.addChildToFront(call("reference", take(node), take(node)));
            becomeCall(node, "store");
        }
    }

    private static void step(Node node) {
        Node target = node.getFirstChild();
        if (target.getType() == Token.GET_REF) {
            return;
        }
        node.removeChild(target);
        Node amount = Node.newNumber(node.getType() == Token.INC ? 1 : -1);
        Node update = target.getType() == Token.NAME
                ? new Node(
                        Token.SETNAME, Node.newString(Token.BINDNAME, target.getString()), call("step", target, amount))
                : call("store", call("reference", take(target), take(target)), call("step", call("last"), amount));
        node.setType(Token.COMMA).addChildToBack(update);
        if ((node.getIntProp(Node.INCRDECR_PROP, 0) & Node.POST_FLAG) != 0) {
            node.addChildToBack(call("last"));
        }
    }

    /** {@code a || b} becomes {@code test(a) ? last() : b}. */
    private static void choose(Node node) {
        Node first = node.getFirstChild();
        if (!isTruthValue(first) && first.getType() != Token.USE_STACK) {
            node.addChildAfter(call("last"), node.getType() == Token.OR ? first : node.getLastChild());
            test(node.setType(Token.HOOK));
        }
    }

    private static void test(Node node) {
        if (!isTruthValue(node.getFirstChild())) {
            wrap(node, node.getFirstChild(), "test");
        }
    }

    private static boolean isTruthValue(Node node) {
        return switch (node.getType()) {
            case Token.TRUE, Token.FALSE, Token.NOT, Token.ENUM_NEXT -> true;
            case Token.CALL ->
                IntStream.of(Token.EQ, Token.NE, Token.SHEQ, Token.SHNE, Token.LT, Token.LE, Token.GT, Token.GE)
                        .anyMatch(operator ->
                                isName(node.getFirstChild(), Operators.PREFIX + Operators.nameOf(operator)));
            default -> false;
        };
    }

    private static void wrapKey(Node node, Node key) {
        if (key.getType() != Token.NUMBER && key.getType() != Token.STRING) {
            wrap(node, key, "key");
        }
    }

    /** Handles {@code String(x)}, {@code BigInt(x)}, {@code Number(x)}, {@code x.toString()} and {@code x.toFixed()}. */
    private static void convertIn(Node call) {
        Node callee = call.getFirstChild();
        Node argument = callee.getNext();
        if (callee.getType() == Token.GETPROP
                && Set.of("toString", "toFixed").contains(callee.getLastChild().getString())) {
            if (callee.getFirstChild().getType() != Token.SUPER) {
                wrap(callee, callee.getFirstChild(), "receiver");
            }
        } else if (argument != null && (isName(callee, "String") || isName(callee, "BigInt"))) {
            wrap(call, argument, "text");
        } else if (argument != null && isName(callee, "Number")) {
            callee.setString(Operators.PREFIX + Operators.nameOf(Token.POS));
        }
    }

    /** Rhino would leave a {@code let} without a value with the one that it had the time before. */
    private static void initialise(Node declaration) {
        for (Node name = declaration.getFirstChild(); name != null; name = name.getNext()) {
            if (name.getType() == Token.NAME && !name.hasChildren()) {
                name.addChildToBack(new Node(Token.VOID, Node.newNumber(0)));
            }
        }
    }

    private static boolean isName(Node node, String name) {
        return node.getType() == Token.NAME && node.getString().equals(name);
    }

    private static void wrap(Node parent, Node child, String function) {
        Node call = call(function);
        parent.replaceChild(child, call);
        call.addChildToBack(child);
    }

    private static Node take(Node parent) {
        Node first = parent.getFirstChild();
        parent.removeChild(first);
        return first;
    }

    private static Node call(String function, Node... arguments) {
        Node call = new Node(Token.CALL);
        Arrays.stream(arguments).forEach(call::addChildToBack);
        becomeCall(call, function);
        return call;
    }

    private static void becomeCall(Node node, String function) {
        node.setType(Token.CALL).addChildToFront(Node.newString(Token.NAME, Operators.PREFIX + function));
    }
}
