package io.stagecoach.security;

import io.stagecoach.security.NamedAccess.Kind;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/** Decides on a library's use of processes, the environment and the JVM itself. */
final class SystemChecks {
    private SystemChecks() {}

    static void execute(Call call, String program, @Nullable String workingFolder) {
        Path folder = FileChecks.path(workingFolder == null ? "" : workingFolder);
        call.require(FileAccess.of(RealPaths.of(locate(program, folder)), FileAction.EXECUTE));
    }

    private static Path locate(String program, Path folder) {
        Path named = FileChecks.path(program);
        if (!program.contains("/")) {
            String searchPath = System.getenv().getOrDefault("PATH", "/bin:/usr/bin");
            StringTokenizer entries = new StringTokenizer(searchPath, File.pathSeparator);
            while (entries.hasMoreTokens()) {
                Path candidate =
                        folder.resolve(FileChecks.path(entries.nextToken())).resolve(named);
                if (Files.isRegularFile(candidate) && Files.isExecutable(candidate)) {
                    return candidate;
                }
            }
        }
        return folder.resolve(named);
    }

    static void endProcess(Call call, ProcessHandle process) {
        call.require(new NamedAccess(Kind.RUNTIME, "manageProcess", "end the process " + process.pid()));
    }

    /** Many libraries ask for optional settings, so a variable that is not set needs no grant. */
    static void readVariable(Call call, String name, @Nullable String value) {
        if ((value != null || Confinement.withholds(name)) && !mayRead(call, name)) {
            call.refuse(variable(name));
        }
    }

    static Map<String, String> grantedVariables(Call call, Map<String, String> all) {
        Map<String, String> granted = new HashMap<>(all);
        dropHiddenVariables(call, granted);
        return Collections.unmodifiableMap(granted);
    }

    static void dropHiddenVariables(Call call, Map<String, String> variables) {
        if (JdkFiles.readsForItself(call)) {
            return;
        }
        for (Iterator<String> names = variables.keySet().iterator(); names.hasNext(); ) {
            if (!call.allows(variable(names.next()))) {
                names.remove();
            }
        }
    }

    private static boolean mayRead(Call call, String name) {
        return call.allows(variable(name)) || JdkFiles.readsForItself(call);
    }

    static Access variable(String name) {
        return new NamedAccess(Kind.RUNTIME, "getenv." + name, "read the environment variable " + name);
    }

    static void exit(Call call, int status) {
        call.require(new NamedAccess(Kind.RUNTIME, "exitVM." + status, "end the JVM"));
    }

    static void loadNative(Call call, @Nullable Class<?> caller, String library) {
        if (caller == null || !CallFinder.isJdk(caller)) {
            call.require(new NamedAccess(Kind.RUNTIME, "loadLibrary." + library, "load the native library " + library));
        }
    }

    /** The only instance of {@code Unsafe} is in a private field. */
    static void useUnsafe(Call call, @Nullable Module asking) {
        if (asking == null || !asking.isNamed() || asking.getLayer() != ModuleLayer.boot()) {
            call.require(new NamedAccess(Kind.RUNTIME, "accessClassInPackage.sun.misc", "use sun.misc.Unsafe"));
        }
    }

    /** The other restricted methods belong to JNI, which is judged when its library is loaded. */
    static void callForeign(Call call, @Nullable Class<?> caller, Class<?> owner) {
        if (owner.getPackageName().equals("java.lang.foreign") && (caller == null || !CallFinder.isJdk(caller))) {
            call.require(new NamedAccess(Kind.RUNTIME, "enableNativeAccess", "use foreign functions or memory"));
        }
    }

    static void setProperty(Call call, @Nullable String name) {
        call.require(
                name == null
                        ? new NamedAccess(Kind.PROPERTY, "*", "replace the system properties")
                        : new NamedAccess(Kind.PROPERTY, name, "set the system property " + name));
    }
}
