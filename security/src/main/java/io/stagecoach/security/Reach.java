package io.stagecoach.security;

import java.nio.file.Path;

/** How far below a path a pattern extends. Each reach includes the path itself. */
enum Reach {
    ITSELF,
    /** Written {@code folder/*}. */
    CHILDREN,
    /** Written {@code folder/-}. */
    DESCENDANTS;

    static Reach of(String pattern) {
        if (pattern.equals("-") || pattern.endsWith("/-")) {
            return DESCENDANTS;
        }
        return pattern.equals("*") || pattern.endsWith("/*") ? CHILDREN : ITSELF;
    }

    /** The path that a pattern of this reach starts from. */
    Path base(String pattern) {
        return Path.of(this == ITSELF ? pattern : pattern.substring(0, pattern.length() - 1));
    }

    boolean covers(Path base, Path path) {
        if (this == DESCENDANTS) {
            return path.startsWith(base);
        }
        return base.equals(path) || (this == CHILDREN && base.equals(path.getParent()));
    }
}
