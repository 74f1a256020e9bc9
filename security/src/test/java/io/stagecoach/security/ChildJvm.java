package io.stagecoach.security;

import com.sun.tools.attach.VirtualMachine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;

/** The main class for cases that end the JVM or need one that has done nothing yet. */
final class ChildJvm {
    private ChildJvm() {}

    /** Takes the case, a folder, and the lines of the policy. */
    public static void main(String[] arguments) throws Exception {
        Path folder = Path.of(arguments[1]);
        TestLibrary library = new TestLibrary("weather");
        library.grant(folder, Map.of(), arguments[2]);
        Path mark = Files.createFile(folder.resolve("deleted-on-exit"));
        mark.toFile().deleteOnExit();
        Runtime.getRuntime()
                .addShutdownHook(
                        new Thread(() -> folder.resolve("made-by-hook").toFile().mkdir()));
        Callable<Object> attach = () -> VirtualMachine.attach(
                        String.valueOf(ProcessHandle.current().pid()))
                .id();
        try {
            System.out.print(
                    switch (arguments[0]) {
                        case "exit", "halt" -> library.call(arguments[0], 7);
                        case "attach" -> library.call("callBack", "DIRECTLY", attach);
                        default -> library.call(arguments[0]);
                    });
        } catch (Exception e) {
            System.out.print(Denials.findIn(e).orElseThrow(() -> e).policyLine());
        }
    }
}
