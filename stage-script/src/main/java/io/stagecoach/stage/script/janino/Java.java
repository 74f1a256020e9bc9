package io.stagecoach.stage.script.janino;

import io.stagecoach.api.Context;
import io.stagecoach.api.Stage;
import io.stagecoach.stage.script.FieldReads;
import io.stagecoach.stage.script.Limits;
import io.stagecoach.stage.script.RowScript;
import io.stagecoach.stage.script.RowScriptStage;
import io.stagecoach.stage.script.ScriptText;
import io.stagecoach.stage.script.kettle.KettleScript;
import io.stagecoach.stage.script.kettle.KettleStep;
import java.io.IOException;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.commons.compiler.InternalCompilerException;
import org.codehaus.commons.compiler.Location;
import org.codehaus.janino.Scanner;
import org.codehaus.janino.SimpleCompiler;

/** Runs Java on the rows: a few statements over `row` and `out`, or the body of a Kettle class with `processRow`. */
@Stage(name = "java")
public final class Java extends RowScriptStage {
    private static final String CLASS = "Script";
    private static final String IMPORTS =
            "import io.stagecoach.api.*; import java.math.*; import java.time.*; import java.util.*;";

    public Java(Config config, Context context) {
        super(config, context);
    }

    @Override
    protected RowScript.Compiled compile(ScriptText text, FieldReads reads) throws IOException {
        try {
            Tokens tokens = new Tokens(text);
            boolean kettle = tokens.holds("boolean", "processRow", "(");
            if (!kettle && !tokens.holds("out")) {
                throw text.unusedOutput();
            }
            if (!kettle) {
                tokens.findCallsOnRow(reads);
            }
            ClassLoader loader = load(kettle ? asClassBody(tokens) : asStatements(tokens));
            return setting -> {
                loader.loadClass(CheckingParser.HOLDER)
                        .getField(CheckingParser.FIELD)
                        .set(null, setting.limits());
                Object script = loader.loadClass(CLASS).getConstructor().newInstance();
                return kettle ? new KettleScript((KettleStep) script, setting) : ((Statements) script).start(setting);
            };
        } catch (CompileException e) {
            Location place = e.getLocation();
            String reason = String.valueOf(e.getMessage());
            throw place == null
                    ? text.refusal(1, 1, reason)
                    : text.refusal(place.getLineNumber(), place.getColumnNumber(), reason.replace(place + ": ", ""));
        } catch (InternalCompilerException e) {
            throw text.refusal(1, 1, "Janino can't compile it: " + e.getMessage());
        }
    }

    private static Scanner asStatements(Tokens tokens) throws CompileException, IOException {
        return tokens.between(
                IMPORTS + header(Statements.class) + " protected void apply(final Row row) throws Exception {", "}}");
    }

    private static Scanner asClassBody(Tokens tokens) throws CompileException, IOException {
        return tokens.between(
                "import java.math.*; import java.util.*; import " + KettleStep.class.getPackageName() + ".*;"
                        + header(KettleStep.class),
                "}");
    }

    private static String header(Class<?> base) {
        return "public class " + CheckingParser.HOLDER + " { public static " + Limits.class.getName() + " "
                + CheckingParser.FIELD + "; } public class " + CLASS + " extends " + base.getName() + " {";
    }

    private static ClassLoader load(Scanner source) throws CompileException, IOException {
        SimpleCompiler compiler = new SimpleCompiler();
        compiler.setParentClassLoader(Java.class.getClassLoader());
        compiler.setDebuggingInformation(true, true, true);
        compiler.cook(new CheckingParser(source).parseAbstractCompilationUnit());
        return compiler.getClassLoader();
    }
}
