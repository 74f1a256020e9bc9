package io.stagecoach.stage.script.groovy;

import io.stagecoach.stage.script.Limits;
import io.stagecoach.stage.script.ScriptText;
import org.codehaus.groovy.ast.ASTNode;
import org.codehaus.groovy.ast.ClassCodeExpressionTransformer;
import org.codehaus.groovy.ast.ClassHelper;
import org.codehaus.groovy.ast.ClassNode;
import org.codehaus.groovy.ast.MethodNode;
import org.codehaus.groovy.ast.expr.ClosureExpression;
import org.codehaus.groovy.ast.expr.ConstantExpression;
import org.codehaus.groovy.ast.expr.Expression;
import org.codehaus.groovy.ast.expr.FieldExpression;
import org.codehaus.groovy.ast.expr.MethodCallExpression;
import org.codehaus.groovy.ast.expr.VariableExpression;
import org.codehaus.groovy.ast.stmt.BlockStatement;
import org.codehaus.groovy.ast.stmt.DoWhileStatement;
import org.codehaus.groovy.ast.stmt.ForStatement;
import org.codehaus.groovy.ast.stmt.Statement;
import org.codehaus.groovy.ast.stmt.WhileStatement;
import org.codehaus.groovy.ast.tools.GeneralUtils;
import org.codehaus.groovy.classgen.GeneratorContext;
import org.codehaus.groovy.control.CompilePhase;
import org.codehaus.groovy.control.SourceUnit;
import org.codehaus.groovy.control.customizers.CompilationCustomizer;
import org.jspecify.annotations.Nullable;

/** Puts the substituted values into a parsed script, and a check of the limits into each loop, method and closure. */
final class Instrumenter extends CompilationCustomizer {
    private final ScriptText text;
    private final ClassNode holder;
    private boolean usesOut;
    private @Nullable ASTNode misplaced;

    /** @param holder the class whose static field {@code limits} holds them */
    Instrumenter(ScriptText text, Class<?> holder) {
        super(CompilePhase.CONVERSION);
        this.text = text;
        this.holder = ClassHelper.make(holder);
    }

    /** Refuses what the visit found. Groovy would report an exception from within it as a bug of its own. */
    void requireSound() {
        if (misplaced != null) {
            throw text.misplacedValue(misplaced.getLineNumber(), misplaced.getColumnNumber());
        }
    }

    boolean usesOut() {
        return usesOut;
    }

    @Override
    public void call(SourceUnit source, GeneratorContext context, ClassNode type) {
        new Visitor(source).visitClass(type);
    }

    private Statement checked(Statement body) {
        MethodCallExpression call = GeneralUtils.callX(new FieldExpression(holder.getField("limits")), "check");
        call.setMethodTarget(ClassHelper.make(Limits.class).getMethods("check").get(0));
        call.setImplicitThis(false);
        Statement check = GeneralUtils.stmt(call);
        check.setSourcePosition(body);
        BlockStatement block = body instanceof BlockStatement own ? own : GeneralUtils.block(body);
        block.getStatements().add(0, check);
        return block;
    }

    private final class Visitor extends ClassCodeExpressionTransformer {
        private final SourceUnit source;

        Visitor(SourceUnit source) {
            this.source = source;
        }

        @Override
        protected SourceUnit getSourceUnit() {
            return source;
        }

        @Override
        public @Nullable Expression transform(@Nullable Expression expression) {
            if (expression instanceof ConstantExpression constant
                    && constant.getValue() instanceof String literal
                    && ScriptText.holdsPlaceholder(literal)) {
                return constant(text.fill(literal), constant);
            } else if (expression instanceof VariableExpression variable) {
                return variable(variable);
            } else if (expression instanceof ClosureExpression closure) {
                closure.getCode().visit(this);
                closure.setCode(checked(closure.getCode()));
                return closure;
            } else if (expression instanceof MethodCallExpression call
                    && ScriptText.holdsPlaceholder(call.getMethod().getText())) {
                misplaced = call;
            }
            return super.transform(expression);
        }

        private Expression variable(VariableExpression variable) {
            usesOut |= variable.getName().equals("out");
            Object value = text.valueNamed(variable.getName());
            if (value == null && ScriptText.holdsPlaceholder(variable.getName())) {
                misplaced = variable;
            }
            return value == null ? variable : constant(value, variable);
        }

        private static Expression constant(Object value, Expression place) {
            Expression constant = new ConstantExpression(value);
            constant.setSourcePosition(place);
            return constant;
        }

        @Override
        public void visitMethod(MethodNode method) {
            super.visitMethod(method);
            if (method.getCode() != null && !method.isScriptBody() && method.getLineNumber() > 0) {
                method.setCode(checked(method.getCode()));
            }
        }

        @Override
        public void visitForLoop(ForStatement loop) {
            super.visitForLoop(loop);
            loop.setLoopBlock(checkedAt(loop, loop.getLoopBlock()));
        }

        @Override
        public void visitWhileLoop(WhileStatement loop) {
            super.visitWhileLoop(loop);
            loop.setLoopBlock(checkedAt(loop, loop.getLoopBlock()));
        }

        @Override
        public void visitDoWhileLoop(DoWhileStatement loop) {
            super.visitDoWhileLoop(loop);
            loop.setLoopBlock(checkedAt(loop, loop.getLoopBlock()));
        }

        /** A loop's body may be an empty statement, which has no line. */
        private Statement checkedAt(Statement loop, Statement body) {
            Statement block = GeneralUtils.block(body);
            block.setSourcePosition(loop);
            return checked(block);
        }
    }
}
