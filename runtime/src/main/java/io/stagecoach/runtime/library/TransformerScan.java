package io.stagecoach.runtime.library;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Finds DataX transformers in jars by reading their class files. None of their code runs. */
final class TransformerScan {
    private static final Set<String> BASES =
            Set.of("com/alibaba/datax/transformer/Transformer", "com/alibaba/datax/transformer/ComplexTransformer");

    /** A larger jar is taken for a dependency if a smaller one has a transformer. */
    private static final long LARGE_JAR_BYTES = 1 << 20;

    private static final int MAX_CLASS_BYTES = 1 << 22;

    private final Map<String, String> parents = new HashMap<>();
    private final Map<String, Path> concrete = new TreeMap<>();

    private TransformerScan() {}

    /** Each transformer's class, with the name that its constructor sets from a constant, if it does. */
    static Map<String, Optional<String>> of(List<Path> jars) throws IOException {
        TransformerScan scan = new TransformerScan();
        Map<String, Optional<String>> found = new TreeMap<>();
        for (boolean large : List.of(false, true)) {
            for (Path jar : found.isEmpty() ? jars : List.<Path>of()) {
                if ((Files.size(jar) > LARGE_JAR_BYTES) == large) {
                    scan.read(jar);
                }
            }
            for (Map.Entry<String, Path> type : scan.concrete.entrySet()) {
                if (scan.isTransformer(type.getKey())) {
                    found.put(type.getKey().replace('/', '.'), nameOf(type.getKey(), type.getValue()));
                }
            }
        }
        return found;
    }

    private void read(Path jar) throws IOException {
        try (ZipFile entries = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(entries.entries())) {
                if (entry.getName().endsWith(".class") && !entry.getName().startsWith("META-INF/")) {
                    ClassReader type = open(entries, entry);
                    parents.put(type.getClassName(), Objects.requireNonNullElse(type.getSuperName(), ""));
                    if ((type.getAccess() & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_PUBLIC)) == Opcodes.ACC_PUBLIC
                            && entry.getName().equals(type.getClassName() + ".class")) {
                        concrete.putIfAbsent(type.getClassName(), jar);
                    }
                }
            }
        }
    }

    private static ClassReader open(ZipFile entries, ZipEntry entry) throws IOException {
        try (InputStream in = entries.getInputStream(entry)) {
            return new ClassReader(in.readNBytes(MAX_CLASS_BYTES));
        }
    }

    private boolean isTransformer(String type) {
        String ancestor = parents.get(type);
        for (int steps = 0; ancestor != null && steps < parents.size(); steps++) {
            if (BASES.contains(ancestor)) {
                return true;
            }
            ancestor = parents.get(ancestor);
        }
        return false;
    }

    private static Optional<String> nameOf(String type, Path jar) throws IOException {
        NameFinder finder = new NameFinder();
        try (ZipFile entries = new ZipFile(jar.toFile())) {
            open(entries, entries.getEntry(type + ".class"))
                    .accept(
                            new ClassVisitor(Opcodes.ASM9) {
                                @Override
                                public @Nullable MethodVisitor visitMethod(
                                        int access, String name, String descriptor, String signature, String[] thrown) {
                                    return name.equals("<init>") ? finder : null;
                                }
                            },
                            ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        }
        return Optional.ofNullable(finder.name);
    }

    /** Notes the constant that goes straight into {@code setTransformerName}. */
    private static final class NameFinder extends MethodVisitor {
        private @Nullable String constant;
        private @Nullable String name;

        NameFinder() {
            super(Opcodes.ASM9);
        }

        @Override
        public void visitLdcInsn(Object value) {
            constant = value instanceof String text ? text : null;
        }

        @Override
        public void visitVarInsn(int opcode, int variable) {
            constant = null;
        }

        @Override
        public void visitInvokeDynamicInsn(String called, String descriptor, Handle bootstrap, Object... arguments) {
            constant = null;
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String called, String descriptor, boolean isInterface) {
            name = called.equals("setTransformerName") ? constant : name;
            constant = null;
        }
    }
}
