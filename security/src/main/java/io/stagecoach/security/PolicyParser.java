package io.stagecoach.security;

import io.stagecoach.security.PolicyTokenizer.Kind;
import io.stagecoach.security.PolicyTokenizer.Token;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads the blocks of a policy file and expands the properties in them. */
final class PolicyParser {
    private final PolicyTokenizer tokens;
    private final Map<String, String> properties;
    private Token current;
    private int previousLine = 1;

    PolicyParser(PolicyTokenizer tokens, Map<String, String> properties) {
        this.tokens = tokens;
        this.properties = properties;
        this.current = tokens.next();
    }

    List<Policy.Block> blocks() {
        List<Policy.Block> blocks = new ArrayList<>();
        while (current.kind() != Kind.END) {
            if (accept("isolate")) {
                blocks.add(isolation());
            } else if (!accept(";")) {
                blocks.add(accept("limit") ? new Policy.Block(null, permissions(), null) : block());
            }
        }
        return blocks;
    }

    /** The grants of a text whose blocks are for the library that holds it. */
    List<Grant> request() {
        List<Grant> grants = new ArrayList<>();
        while (current.kind() != Kind.END) {
            if (accept("grant")) {
                if (current.is("codebase")) {
                    throw tokens.mistake(current.line(), "a library asks for itself alone, so leave the codebase out");
                }
                grants.addAll(permissions());
            } else if (!accept(";")) {
                throw unexpected("\"grant\"");
            }
        }
        return grants;
    }

    private Policy.Block block() {
        if (!accept("grant")) {
            throw unexpected("\"grant\"");
        }
        Codebase codebase = accept("codebase") ? codebase() : Codebase.EVERY_LIBRARY;
        accept(",");
        return new Policy.Block(codebase, permissions(), null);
    }

    private Policy.Block isolation() {
        Codebase codebase = accept("codebase") ? codebase() : Codebase.EVERY_LIBRARY;
        if (!accept("{")) {
            throw unexpected("\"{\"");
        }
        MemoryCap memory = MemoryCap.USUAL;
        if (accept("memory")) {
            Token size = take(Kind.QUOTED, "a size in quotes");
            try {
                memory = MemoryCap.parse(size.text());
            } catch (IllegalArgumentException e) {
                throw mistake(size, e);
            }
            accept(";");
        }
        if (!accept("}")) {
            throw unexpected("\"memory\" or \"}\"");
        }
        return new Policy.Block(codebase, List.of(), memory);
    }

    private List<Grant> permissions() {
        if (!accept("{")) {
            throw unexpected("\"{\"");
        }
        List<Grant> grants = new ArrayList<>();
        while (!accept("}")) {
            grants.addAll(permission());
        }
        return grants;
    }

    private Codebase codebase() {
        Token url = take(Kind.QUOTED, "a URL in quotes");
        try {
            return Codebase.parse(expand(Codebase.decode(url.text())));
        } catch (IllegalArgumentException e) {
            throw mistake(url, e);
        }
    }

    private List<Grant> permission() {
        if (!accept("permission")) {
            throw unexpected("\"permission\" or \"}\"");
        }
        Token type = take(Kind.WORD, "a permission class");
        String target = current.kind() == Kind.QUOTED ? advance().text() : "";
        String actions = accept(",") ? take(Kind.QUOTED, "actions in quotes").text() : "";
        if (current.kind() == Kind.QUOTED) {
            throw unexpected(actions.isEmpty() ? "\",\"" : "\";\"");
        }
        accept(",");
        if (!accept(";")) {
            throw current.line() > previousLine
                    ? tokens.mistake(previousLine, "the \";\" at the end of the permission is missing")
                    : unexpected(target.isEmpty() ? "a name in quotes or \";\"" : "\";\"");
        }
        try {
            return PermissionClasses.grants(type.text(), expand(target), actions);
        } catch (IllegalArgumentException e) {
            throw mistake(type, e);
        }
    }

    private String expand(String text) {
        StringBuilder expanded = new StringBuilder();
        int from = 0;
        for (int start = text.indexOf("${"); start >= 0; start = text.indexOf("${", from)) {
            int end = text.indexOf('}', start);
            if (end < 0) {
                throw new IllegalArgumentException("\"${\" is never closed in \"" + text + "\"");
            }
            expanded.append(text, from, start).append(property(text.substring(start + 2, end)));
            from = end + 1;
        }
        return expanded.append(text, from, text.length()).toString();
    }

    private String property(String name) {
        if (name.equals("/")) {
            return File.separator;
        }
        String value = name.isEmpty() ? null : properties.getOrDefault(name, System.getProperty(name));
        if (value == null) {
            throw new IllegalArgumentException(
                    "the property ${" + name + "} is not set. Write its value here, or set it with -D in JAVA_OPTS");
        }
        return value;
    }

    private boolean accept(String expected) {
        boolean found = current.is(expected);
        if (found) {
            advance();
        }
        return found;
    }

    private Token take(Kind kind, String expected) {
        if (current.kind() != kind) {
            throw unexpected(expected);
        }
        return advance();
    }

    private Token advance() {
        Token taken = current;
        previousLine = taken.line();
        current = tokens.next();
        return taken;
    }

    private PolicyException unexpected(String expected) {
        boolean unsupported = current.is("signedBy") || current.is("principal") || current.is("keystore");
        return tokens.mistake(
                current.kind() == Kind.END ? previousLine : current.line(),
                unsupported
                        ? current.describe() + " is not supported: a library is identified by its codebase alone"
                        : "expected " + expected + " but found " + current.describe());
    }

    private PolicyException mistake(Token token, IllegalArgumentException cause) {
        return tokens.mistake(token.line(), String.valueOf(cause.getMessage()));
    }
}
