package io.stagecoach.stage.script.janino;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.commons.compiler.Location;
import org.codehaus.janino.Java.AbstractClassDeclaration;
import org.codehaus.janino.Java.AmbiguousName;
import org.codehaus.janino.Java.Block;
import org.codehaus.janino.Java.BlockStatement;
import org.codehaus.janino.Java.ExpressionStatement;
import org.codehaus.janino.Java.MethodInvocation;
import org.codehaus.janino.Java.Rvalue;
import org.codehaus.janino.Java.Statement;
import org.codehaus.janino.Parser;
import org.codehaus.janino.Scanner;

/** Parses Java, and puts a check of the limits at the start of each block and of each loop's body. */
final class CheckingParser extends Parser {
    /** The class, compiled with the script, whose static field holds the limits. */
    static final String HOLDER = "ScriptLimits";

    static final String FIELD = "limits";

    /** Whether the next statement is the body of a loop. */
    private boolean inLoopHead;

    CheckingParser(Scanner scanner) {
        super(scanner);
    }

    @Override
    public List<BlockStatement> parseBlockStatements() throws CompileException, IOException {
        List<BlockStatement> statements = new ArrayList<>(List.of(check(peek().getLocation())));
        statements.addAll(super.parseBlockStatements());
        return statements;
    }

    @Override
    public Statement parseStatement() throws CompileException, IOException {
        boolean bare = inLoopHead && !peek("{");
        inLoopHead = peek("for", "while", "do") >= 0;
        if (!bare) {
            return super.parseStatement();
        }
        Block block = new Block(peek().getLocation());
        block.addStatement(check(block.getLocation()));
        block.addStatement(super.parseStatement());
        return block;
    }

    /** An anonymous class in a loop's head has statements of its own. */
    @Override
    public void parseClassBody(AbstractClassDeclaration declaration) throws CompileException, IOException {
        boolean outer = inLoopHead;
        inLoopHead = false;
        super.parseClassBody(declaration);
        inLoopHead = outer;
    }

    private static BlockStatement check(Location place) throws CompileException {
        return new ExpressionStatement(new MethodInvocation(
                place, new AmbiguousName(place, new String[] {HOLDER, FIELD}), "check", new Rvalue[0]));
    }
}
