package io.stagecoach.stage.script.javascript;

import io.stagecoach.stage.script.ScriptText;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.mozilla.javascript.CompilerEnvirons;
import org.mozilla.javascript.EvaluatorException;
import org.mozilla.javascript.IRFactory;
import org.mozilla.javascript.Parser;
import org.mozilla.javascript.Script;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.Token;
import org.mozilla.javascript.ast.AstNode;
import org.mozilla.javascript.ast.AstRoot;
import org.mozilla.javascript.ast.FunctionCall;
import org.mozilla.javascript.ast.InfixExpression;
import org.mozilla.javascript.ast.Name;
import org.mozilla.javascript.ast.NumberLiteral;
import org.mozilla.javascript.ast.ObjectProperty;
import org.mozilla.javascript.ast.ParenthesizedExpression;
import org.mozilla.javascript.ast.ScriptNode;
import org.mozilla.javascript.ast.UnaryExpression;
import org.mozilla.javascript.ast.VariableDeclaration;
import org.mozilla.javascript.optimizer.Codegen;

/** One script, checked and compiled to bytecode. */
final class Program {
    private static final Pattern CONST = Pattern.compile("(?<![\\w$.])const(?=\\s+[\\p{L}_$]|\\s*[\\[{])");
    private static final String LET = "let  ";

    final ScriptText text;
    final Names names;
    private final CompilerEnvirons settings = new CompilerEnvirons();
    private final Script script;

    Program(ScriptText text, org.mozilla.javascript.Context engine) {
        this.text = text;
        settings.initFromContext(engine);
        settings.setGenerateDebugInfo(true);
        try {
            // Rhino's const is neither scoped to its block nor set a second time in a loop. Its let is both.
            String written = text.source();
            Set<Integer> constants = constantsIn(written);
            String source = withLet(written, constants);
            AstRoot root = parse(source);
            new Refusals(text, source, constants).check(root);
            names = new Names(root);
            script = compile(withExactLiterals(source, root));
        } catch (EvaluatorException e) {
            throw text.refusal(e.lineNumber(), e.columnNumber(), e.details());
        } catch (StackOverflowError e) {
            throw text.tooDeep();
        }
    }

    void run(org.mozilla.javascript.Context engine, Scriptable scope) {
        script.exec(engine, scope, scope);
    }

    private AstRoot parse(String source) {
        return new Parser(settings).parse(source, text.option(), 1);
    }

    /** Where {@code const} starts a declaration, and is not a word in a string or a comment. */
    private Set<Integer> constantsIn(String source) {
        Set<Integer> candidates =
                CONST.matcher(source).results().map(MatchResult::start).collect(Collectors.toSet());
        Set<Integer> constants = new HashSet<>();
        if (!candidates.isEmpty()) {
            parse(withLet(source, candidates)).visit(node -> {
                if (node instanceof VariableDeclaration && candidates.contains(node.getAbsolutePosition())) {
                    constants.add(node.getAbsolutePosition());
                }
                return true;
            });
        }
        return constants;
    }

    private static String withLet(String source, Set<Integer> places) {
        StringBuilder changed = new StringBuilder(source);
        places.forEach(place -> changed.replace(place, place + LET.length(), LET));
        return changed.toString();
    }

    /** The parser reads every number as a double, so an integer that is too long for one is read from a string. */
    private String withExactLiterals(String source, AstRoot root) {
        Map<Integer, NumberLiteral> literals = new TreeMap<>(Collections.reverseOrder());
        root.visit(node -> {
            if (node instanceof NumberLiteral literal
                    && literal.getNumber() >= Numbers.UNSAFE
                    && literal.getValue().matches("[\\d_]+")) {
                literals.put(literal.getAbsolutePosition(), literal);
            }
            return true;
        });
        StringBuilder changed = new StringBuilder(source);
        literals.forEach((start, literal) -> {
            String digits = '"' + literal.getValue().replace("_", "") + '"';
            boolean key = literal.getParent() instanceof ObjectProperty property && literal.equals(property.getKey());
            changed.replace(start, start + literal.getLength(), key ? digits : toNumber() + "(" + digits + ")");
        });
        return changed.toString();
    }

    private Script compile(String source) {
        AstRoot root = parse(source);
        root.visit(Program::keepFromFolding);
        ScriptNode tree =
                new IRFactory(settings, text.option(), source, settings.getErrorReporter()).transformTree(root);
        new OperatorCalls(text).rewrite(tree);
        tree.setRawSource(source);
        tree.setRawSourceBounds(0, source.length());
        Codegen generator = new Codegen();
        try {
            return generator.createScriptObject(generator.compile(settings, tree, source, false), null);
        } catch (org.mozilla.classfile.ClassFileWriter.ClassFileFormatException e) {
            throw text.refusal(1, 1, "it is too large to compile. Move parts of it into functions.");
        }
    }

    /** Rhino would work out arithmetic on literals by itself, in floating point. */
    private static boolean keepFromFolding(AstNode node) {
        if (node instanceof InfixExpression infix
                && isArithmeticOnLiterals(infix)
                && !(infix.getLeft() instanceof InfixExpression)) {
            FunctionCall call = new FunctionCall();
            call.setTarget(new Name(0, toNumber()));
            call.addArgument(infix.getLeft());
            infix.setLeft(call);
        }
        return true;
    }

    private static boolean isArithmeticOnLiterals(AstNode node) {
        if (node instanceof InfixExpression infix) {
            return Set.of(Token.ADD, Token.SUB, Token.MUL, Token.DIV).contains(infix.getType())
                    && isArithmeticOnLiterals(infix.getLeft())
                    && isArithmeticOnLiterals(infix.getRight());
        } else if (node instanceof ParenthesizedExpression inner) {
            return isArithmeticOnLiterals(inner.getExpression());
        }
        return node instanceof NumberLiteral
                || (node.getType() == Token.NEG && isArithmeticOnLiterals(((UnaryExpression) node).getOperand()));
    }

    private static String toNumber() {
        return Operators.PREFIX + Operators.nameOf(Token.POS);
    }
}
