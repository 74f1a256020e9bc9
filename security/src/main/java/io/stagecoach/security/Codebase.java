package io.stagecoach.security;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;

/**
 * The libraries that a block of the policy file is for.
 *
 * @param bases the path as it was written and where it really leads; empty if it names no library
 */
record Codebase(List<Path> bases, Reach reach) {
    static final Codebase EVERY_LIBRARY = new Codebase(List.of(Path.of("/")), Reach.DESCENDANTS);

    /**
     * Reads a URL whose escapes are already decoded.
     *
     * @throws IllegalArgumentException with the cause in an operator's terms
     */
    static Codebase parse(String url) {
        if (url.startsWith("jrt:")) {
            return new Codebase(List.of(), Reach.ITSELF);
        }
        String pattern = url.startsWith("file:") ? url.substring("file:".length()) : "";
        if (pattern.startsWith("//")) {
            pattern = pattern.substring(pattern.startsWith("//localhost/") ? "//localhost".length() : 2);
        }
        if (!pattern.startsWith("/")) {
            throw new IllegalArgumentException("the codebase \"" + url + "\" is not a file URL with an absolute path,"
                    + " such as \"file://${stagecoach.home}/user-libs/weather/-\"");
        }
        Reach reach = Reach.of(pattern);
        Path base = reach.base(pattern);
        if (base.toString().contains("*")) {
            throw new IllegalArgumentException("a codebase may hold a star only as its last part");
        }
        return new Codebase(List.of(base.normalize(), RealPaths.of(base)), reach);
    }

    /** Decodes escapes such as {@code %20}. */
    static String decode(String url) {
        if (url.indexOf('%') < 0) {
            return url;
        }
        try {
            return URLDecoder.decode(url.replace("+", "%2B"), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("write a percent sign in a codebase as %25", e);
        }
    }

    static String urlOf(Path libraryFolder) {
        return "file://" + libraryFolder.toString().replace("%", "%25") + "/-";
    }

    boolean covers(Path libraryFolder) {
        Path jars = libraryFolder.resolve("lib");
        for (Path base : bases) {
            // A library has one class loader, so naming its jar folder or one of its jars names all of it.
            if (reach.covers(base, libraryFolder) || Reach.CHILDREN.covers(jars, base)) {
                return true;
            }
        }
        return false;
    }
}
