package io.stagecoach.security;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Adds its hooks to one class. Other methods are copied without being parsed. */
final class ClassPatcher extends ClassVisitor {
    private final HookedClass hooked;
    private final Set<Hook> missing = Collections.newSetFromMap(new IdentityHashMap<>());

    private ClassPatcher(ClassWriter writer, HookedClass hooked) {
        super(Opcodes.ASM9, writer);
        this.hooked = hooked;
        missing.addAll(hooked.hooks());
    }

    /** Fails if the class lacks a method that must be hooked. */
    static byte[] patch(byte[] bytecode, HookedClass hooked) {
        ClassReader reader = new ClassReader(bytecode);
        ClassWriter writer = new ClassWriter(reader, 0);
        ClassPatcher patcher = new ClassPatcher(writer, hooked);
        reader.accept(patcher, 0);
        for (Hook hook : patcher.missing) {
            if (hook.required()) {
                throw new IllegalStateException(
                        hooked.name() + " has no method " + hook.method() + hook.descriptorStart());
            }
        }
        return writer.toByteArray();
    }

    @Override
    public MethodVisitor visitMethod(
            int access, String name, String descriptor, String signature, String[] exceptions) {
        MethodVisitor code = super.visitMethod(access, name, descriptor, signature, exceptions);
        for (Hook hook : hooked.hooks()) {
            if (hook.matches(name, descriptor) && (access & Opcodes.ACC_BRIDGE) == 0) {
                code = new HookWriter(code, hook, hooked.name().replace('.', '/'), access, descriptor, missing);
            }
        }
        return code;
    }
}
