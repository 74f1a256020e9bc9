package io.stagecoach.security;

import java.util.Set;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Adds one hook to one method. The added code has no branch, so the method's stack map frames stay valid. */
final class HookWriter extends MethodVisitor {
    private static final int EXTRA_STACK = 3;

    private final Hook hook;
    private final String owner;
    private final boolean isStatic;
    private final String descriptor;
    private final Set<Hook> missing;
    private boolean constructorCalled;

    /** Removes the hook from {@code missing} once it is written. */
    HookWriter(MethodVisitor next, Hook hook, String owner, int access, String descriptor, Set<Hook> missing) {
        super(Opcodes.ASM9, next);
        this.hook = hook;
        this.owner = owner;
        this.isStatic = (access & Opcodes.ACC_STATIC) != 0;
        this.descriptor = descriptor;
        this.missing = missing;
    }

    @Override
    public void visitCode() {
        super.visitCode();
        if (hook.place() == Hook.Place.ENTRY) {
            checkOperands();
        }
    }

    @Override
    public void visitMethodInsn(int opcode, String type, String name, String called, boolean isInterface) {
        super.visitMethodInsn(opcode, type, name, called, isInterface);
        if (hook.place() == Hook.Place.CONSTRUCTION && !constructorCalled && name.equals("<init>")) {
            constructorCalled = true;
            if (type.equals("java/lang/Object")) {
                checkOperands();
            }
        }
    }

    @Override
    public void visitInsn(int opcode) {
        if (hook.place() == Hook.Place.RETURN && (opcode == Opcodes.IRETURN || opcode == Opcodes.ARETURN)) {
            checkResult(Type.getReturnType(descriptor));
        }
        super.visitInsn(opcode);
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
        super.visitMaxs(maxStack + EXTRA_STACK, maxLocals);
    }

    private void checkOperands() {
        push(hook.first());
        callCheck();
        mv.visitInsn(Opcodes.POP);
    }

    private void checkResult(Type result) {
        box(result);
        callCheck();
        if (result.getSort() == Type.BOOLEAN) {
            mv.visitTypeInsn(Opcodes.CHECKCAST, "java/lang/Boolean");
            mv.visitMethodInsn(Opcodes.INVOKEVIRTUAL, "java/lang/Boolean", "booleanValue", "()Z", false);
        } else {
            mv.visitTypeInsn(Opcodes.CHECKCAST, result.getInternalName());
        }
    }

    private void callCheck() {
        push(hook.second());
        Gate.writeCall(mv, hook.check());
        missing.remove(hook);
    }

    private void push(Operand operand) {
        switch (operand.source()) {
            case NONE -> mv.visitInsn(Opcodes.ACONST_NULL);
            case THIS -> mv.visitVarInsn(Opcodes.ALOAD, 0);
            case PARAMETER -> pushParameter(operand.index());
            case FIELD -> {
                mv.visitVarInsn(Opcodes.ALOAD, 0);
                mv.visitFieldInsn(Opcodes.GETFIELD, owner, operand.field(), operand.descriptor());
                box(Type.getType(operand.descriptor()));
            }
        }
    }

    private void pushParameter(int index) {
        Type[] parameters = Type.getArgumentTypes(descriptor);
        int slot = isStatic ? 0 : 1;
        for (int i = 0; i < index; i++) {
            slot += parameters[i].getSize();
        }
        mv.visitVarInsn(parameters[index].getOpcode(Opcodes.ILOAD), slot);
        box(parameters[index]);
    }

    private void box(Type type) {
        if (type.getSort() == Type.BOOLEAN) {
            mv.visitMethodInsn(Opcodes.INVOKESTATIC, "java/lang/Boolean", "valueOf", "(Z)Ljava/lang/Boolean;", false);
        } else if (type.getSort() == Type.INT) {
            mv.visitMethodInsn(Opcodes.INVOKESTATIC, "java/lang/Integer", "valueOf", "(I)Ljava/lang/Integer;", false);
        } else if (type.getSort() < Type.ARRAY) {
            throw new IllegalStateException("a hook can't pass a " + type.getClassName());
        }
    }
}
