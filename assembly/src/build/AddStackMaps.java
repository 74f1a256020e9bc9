import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/**
 * Rewrites the Java 5 classes in a folder's jars, such as picocli's and ASM's, as Java 8 classes. The JVM verifies the
 * old kind at every start, and JDK 17 can crash if it takes one from a class-data archive once the guard is installed.
 */
public final class AddStackMaps {
    private AddStackMaps() {}

    public static void main(String[] arguments) throws IOException {
        try (DirectoryStream<Path> jars = Files.newDirectoryStream(Path.of(arguments[0]), "*.jar")) {
            for (Path jar : jars) {
                try (FileSystem entries = FileSystems.newFileSystem(jar);
                        Stream<Path> files = Files.walk(entries.getPath("/"))) {
                    for (Path file : files.filter(
                                    entry -> entry.toString().endsWith(".class") && !entry.startsWith("/META-INF"))
                            .toList()) {
                        rewrite(file);
                    }
                }
            }
        }
    }

    private static void rewrite(Path file) throws IOException {
        ClassReader reader = new ClassReader(Files.readAllBytes(file));
        if (reader.readUnsignedShort(6) >= Opcodes.V1_6) {
            return;
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
        reader.accept(
                new ClassVisitor(Opcodes.ASM9, writer) {
                    @Override
                    public void visit(
                            int version,
                            int access,
                            String name,
                            String signature,
                            String parent,
                            String[] interfaces) {
                        super.visit(Opcodes.V1_8, access, name, signature, parent, interfaces);
                    }
                },
                0);
        Files.write(file, writer.toByteArray());
    }
}
