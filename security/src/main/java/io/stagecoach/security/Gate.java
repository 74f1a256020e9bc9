package io.stagecoach.security;

import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * The class inside {@code java.base} through which hooks reach the guard, whose own classes the JDK can't see. Its
 * package is not exported to libraries. In Java it would read:
 *
 * <pre>{@code
 * public static volatile BiFunction[] checks;
 * public static Object check(Object first, Object second, int check) { return checks[check].apply(first, second); }
 * }</pre>
 */
final class Gate {
    private static final String PACKAGE = "sun.nio.fs";
    private static final String NAME = "sun/nio/fs/StagecoachGate";
    private static final String FIELD = "checks";
    private static final String FIELD_TYPE = "[Ljava/util/function/BiFunction;";
    private static final String METHOD = "check";
    private static final String METHOD_TYPE = "(Ljava/lang/Object;Ljava/lang/Object;I)Ljava/lang/Object;";

    private Gate() {}

    static void define(Instrumentation instrumentation, Dispatcher[] dispatchers) throws ReflectiveOperationException {
        Map<String, Set<Module>> opens = Map.of(PACKAGE, Set.of(Gate.class.getModule()));
        instrumentation.redefineModule(Object.class.getModule(), Set.of(), Map.of(), opens, Set.of(), Map.of());
        Class<?> neighbour = Class.forName(PACKAGE + ".DefaultFileSystemProvider", false, null);
        MethodHandles.privateLookupIn(neighbour, MethodHandles.lookup())
                .defineClass(bytecode())
                .getField(FIELD)
                .set(null, dispatchers);
    }

    /** Writes a call that takes two operands from the stack and leaves the check's result there. */
    @SuppressWarnings("EnumOrdinal") // The number never leaves this JVM.
    static void writeCall(MethodVisitor code, Check check) {
        code.visitIntInsn(Opcodes.BIPUSH, check.ordinal());
        code.visitMethodInsn(Opcodes.INVOKESTATIC, NAME, METHOD, METHOD_TYPE, false);
    }

    private static byte[] bytecode() {
        int publicStatic = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC;
        ClassWriter gate = new ClassWriter(0);
        gate.visit(Opcodes.V17, Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL, NAME, null, "java/lang/Object", null);
        gate.visitField(publicStatic | Opcodes.ACC_VOLATILE, FIELD, FIELD_TYPE, null, null);
        MethodVisitor code = gate.visitMethod(publicStatic, METHOD, METHOD_TYPE, null, null);
        code.visitFieldInsn(Opcodes.GETSTATIC, NAME, FIELD, FIELD_TYPE);
        code.visitVarInsn(Opcodes.ILOAD, 2);
        code.visitInsn(Opcodes.AALOAD);
        code.visitVarInsn(Opcodes.ALOAD, 0);
        code.visitVarInsn(Opcodes.ALOAD, 1);
        code.visitMethodInsn(
                Opcodes.INVOKEINTERFACE,
                "java/util/function/BiFunction",
                "apply",
                "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;",
                true);
        code.visitInsn(Opcodes.ARETURN);
        code.visitMaxs(3, 3);
        return gate.toByteArray();
    }
}
