package io.stagecoach.security;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringTokenizer;

/** Gives each permission class of a policy file its meaning. */
final class PermissionClasses {
    private static final String ALL = "java.security.AllPermission";
    private static final String FILE = "java.io.FilePermission";
    private static final String SOCKET = "java.net.SocketPermission";
    private static final String RUNTIME = "java.lang.RuntimePermission";
    private static final String PROPERTY = "java.util.PropertyPermission";
    private static final String ATTACH = "com.sun.tools.attach.AttachPermission";
    private static final List<String> CHECKED = List.of(FILE, SOCKET, RUNTIME, PROPERTY, ATTACH, ALL);

    private static final List<String> UNCHECKED_IN_JAVA_PACKAGES = List.of(
            "java.awt.AWTPermission",
            "java.io.SerializablePermission",
            "java.lang.management.ManagementPermission",
            "java.lang.reflect.ReflectPermission",
            "java.net.NetPermission",
            "java.net.URLPermission",
            "java.nio.file.LinkPermission",
            "java.security.SecurityPermission",
            "java.sql.SQLPermission",
            "java.util.logging.LoggingPermission");

    private PermissionClasses() {}

    /**
     * The rights that one line gives: none if the guard does not check its class.
     *
     * @throws IllegalArgumentException with the cause in an operator's terms
     */
    static List<Grant> grants(String type, String target, String actions) {
        if (type.equals(ALL)) {
            return List.of(new AllGrant());
        }
        if (target.isEmpty() && CHECKED.contains(type)) {
            throw new IllegalArgumentException(type + " needs a name in quotes");
        }
        return switch (type) {
            case FILE -> file(target, actions);
            case SOCKET -> socket(target, actions);
            case RUNTIME -> runtime(target);
            case PROPERTY ->
                words(actions, List.of("read", "write")).contains("write")
                        ? named(NamedAccess.Kind.PROPERTY, target)
                        : List.of();
            case ATTACH -> named(NamedAccess.Kind.ATTACH, target);
            default -> unchecked(type);
        };
    }

    private static List<Grant> file(String target, String actions) {
        Set<FileAction> allowed = new HashSet<>();
        for (String word : words(actions, List.of("read", "write", "delete", "execute", "readlink"))) {
            allowed.add(
                    word.equals("readlink") ? FileAction.INSPECT : FileAction.valueOf(word.toUpperCase(Locale.ROOT)));
        }
        String pattern = target.equals("<<ALL FILES>>") ? "/-" : target;
        Reach reach = Reach.of(pattern);
        Path base = reach.base(pattern);
        Path folder = base.getParent();
        if (reach == Reach.ITSELF
                && pattern.contains("*")
                && folder != null
                && !folder.toString().contains("*")) {
            String name =
                    PatternGrant.literal(String.valueOf(base.getFileName())).replaceAll("(\\\\\\*)+", "*");
            return List.of(new PatternGrant(RealPaths.of(folder), null, name, Set.copyOf(allowed)));
        }
        if (pattern.startsWith("<<") || base.toString().contains("*")) {
            throw new IllegalArgumentException("\"" + target
                    + "\" is not a file, \"folder/*\", \"folder/*.csv\", \"folder/-\" or \"<<ALL FILES>>\"");
        }
        return List.of(new FileGrant(RealPaths.of(base), reach, Set.copyOf(allowed)));
    }

    private static List<Grant> socket(String target, String actions) {
        Set<SocketAccess.Action> allowed = new HashSet<>();
        List<String> words = words(actions, List.of("connect", "listen", "accept", "resolve"));
        if (words.contains("connect")) {
            allowed.add(SocketAccess.Action.CONNECT);
        }
        if (words.contains("listen")) {
            allowed.add(SocketAccess.Action.LISTEN);
        }
        return List.of(SocketGrant.parse(target, Set.copyOf(allowed)));
    }

    private static List<Grant> runtime(String name) {
        if (name.equals("exitVM")) {
            return named(NamedAccess.Kind.RUNTIME, "exitVM.*");
        }
        for (String prefix : List.of("getenv.", "exitVM.", "loadLibrary.")) {
            if (!name.startsWith(prefix) && (name + ".").regionMatches(true, 0, prefix, 0, prefix.length())) {
                String rest = name.length() > prefix.length() ? name.substring(prefix.length()) : "*";
                throw new IllegalArgumentException(
                        "there is no permission \"" + name + "\". Did you mean \"" + prefix + rest + "\"?");
            }
        }
        return named(NamedAccess.Kind.RUNTIME, name);
    }

    private static List<Grant> named(NamedAccess.Kind kind, String pattern) {
        int star = pattern.indexOf('*');
        if (star >= 0 && star < pattern.length() - 1) {
            throw new IllegalArgumentException("a star may stand only at the end of \"" + pattern + "\"");
        }
        return List.of(new NamedGrant(kind, pattern));
    }

    private static List<Grant> unchecked(String type) {
        String simpleName = type.substring(type.lastIndexOf('.') + 1);
        for (String checked : CHECKED) {
            if (checked.substring(checked.lastIndexOf('.') + 1).equalsIgnoreCase(simpleName)) {
                throw new IllegalArgumentException(
                        "there is no permission class " + type + ". Did you mean " + checked + "?");
            }
        }
        boolean ofAnotherProduct = type.contains(".") && !type.startsWith("java.") && type.endsWith("Permission");
        if (!ofAnotherProduct && !UNCHECKED_IN_JAVA_PACKAGES.contains(type)) {
            throw new IllegalArgumentException(
                    "there is no permission class " + type + ". The guard checks " + String.join(", ", CHECKED));
        }
        return List.of();
    }

    private static List<String> words(String actions, List<String> known) {
        List<String> words = new ArrayList<>();
        StringTokenizer parts = new StringTokenizer(actions.toLowerCase(Locale.ROOT), ", \t");
        while (parts.hasMoreTokens()) {
            String word = parts.nextToken();
            if (!known.contains(word)) {
                throw new IllegalArgumentException(
                        "there is no action \"" + word + "\". Choose from " + String.join(", ", known));
            }
            words.add(word);
        }
        if (words.isEmpty()) {
            throw new IllegalArgumentException("the actions are missing. Choose from " + String.join(", ", known));
        }
        return words;
    }
}
