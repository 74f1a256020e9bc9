package io.stagecoach.stage.script.groovy;

import io.stagecoach.stage.script.FieldReads;
import io.stagecoach.stage.script.ScriptText;
import org.codehaus.groovy.ast.ClassCodeVisitorSupport;
import org.codehaus.groovy.ast.ClassNode;
import org.codehaus.groovy.ast.DynamicVariable;
import org.codehaus.groovy.ast.expr.BinaryExpression;
import org.codehaus.groovy.ast.expr.ConstantExpression;
import org.codehaus.groovy.ast.expr.Expression;
import org.codehaus.groovy.ast.expr.MethodCallExpression;
import org.codehaus.groovy.ast.expr.PropertyExpression;
import org.codehaus.groovy.ast.expr.TupleExpression;
import org.codehaus.groovy.ast.expr.VariableExpression;
import org.codehaus.groovy.classgen.GeneratorContext;
import org.codehaus.groovy.control.CompilePhase;
import org.codehaus.groovy.control.SourceUnit;
import org.codehaus.groovy.control.customizers.CompilationCustomizer;
import org.codehaus.groovy.syntax.Types;
import org.jspecify.annotations.Nullable;

/** Finds the fields of {@code row} that a script reads, and those that it tries to assign to. */
final class RowUses extends CompilationCustomizer {
    private final FieldReads reads;
    private @Nullable Expression assigned;

    /** The variable stands for something else from where the script assigns to it. */
    private boolean replaced;

    RowUses(FieldReads reads) {
        super(CompilePhase.CANONICALIZATION);
        this.reads = reads;
    }

    void requireNoAssignment(ScriptText text) {
        if (assigned != null) {
            throw text.refusal(
                    assigned.getLineNumber(),
                    assigned.getColumnNumber(),
                    "rows are read-only. To change a field, use out.add(row).set('name', value).");
        }
    }

    @Override
    public void call(SourceUnit source, GeneratorContext context, ClassNode type) {
        new Visitor(source).visitClass(type);
    }

    private boolean isRow(Expression expression) {
        return !replaced
                && expression instanceof VariableExpression variable
                && variable.getName().equals("row")
                && variable.getAccessedVariable() instanceof DynamicVariable;
    }

    /** The {@code name} of {@code row.name} or {@code row[name]}; null for any other expression. */
    private @Nullable Expression fieldOf(Expression expression) {
        if (expression instanceof PropertyExpression property && isRow(property.getObjectExpression())) {
            return property.getProperty();
        }
        return expression instanceof BinaryExpression index
                        && index.getOperation().getType() == Types.LEFT_SQUARE_BRACKET
                        && isRow(index.getLeftExpression())
                ? index.getRightExpression()
                : null;
    }

    private void note(String method, @Nullable Expression name) {
        if (name instanceof ConstantExpression constant && constant.getValue() instanceof String field) {
            reads.add(method, field, name.getLineNumber(), name.getColumnNumber());
        }
    }

    private final class Visitor extends ClassCodeVisitorSupport {
        private final SourceUnit source;

        Visitor(SourceUnit source) {
            this.source = source;
        }

        @Override
        protected SourceUnit getSourceUnit() {
            return source;
        }

        @Override
        public void visitPropertyExpression(PropertyExpression property) {
            note("get", fieldOf(property));
            super.visitPropertyExpression(property);
        }

        @Override
        public void visitBinaryExpression(BinaryExpression binary) {
            note("get", fieldOf(binary));
            super.visitBinaryExpression(binary);
            if (Types.isAssignment(binary.getOperation().getType())) {
                if (assigned == null && fieldOf(binary.getLeftExpression()) != null) {
                    assigned = binary;
                }
                replaced |= isRow(binary.getLeftExpression());
            }
        }

        @Override
        public void visitMethodCallExpression(MethodCallExpression call) {
            if (isRow(call.getObjectExpression())
                    && call.getArguments() instanceof TupleExpression arguments
                    && !arguments.getExpressions().isEmpty()) {
                note(call.getMethod().getText(), arguments.getExpression(0));
            }
            super.visitMethodCallExpression(call);
        }
    }
}
