package io.stagecoach.datax;

import io.stagecoach.runtime.document.Node;
import io.stagecoach.runtime.document.Position;
import io.stagecoach.runtime.pipeline.Suggestions;
import java.math.BigDecimal;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An object of a job. It notes what is asked of it, so that a member which nothing asked for can be refused by name. */
final class Section {
    /** Members in which a forgotten variable would read, delete or write other rows or files, often with no error. */
    private static final Set<String> DECISIVE =
            Set.of("table", "column", "where", "querySql", "preSql", "postSql", "path", "fileName");

    /** Members that are data, in which a dollar may well be meant. None of either kind is a secret. */
    private static final Set<String> LITERAL = Set.of("value", "paras");

    /** Reading a number takes time that grows with the square of its length. */
    private static final int MAX_DIGITS = 1000;

    private final String owner;
    private final Node.Members node;
    private final Findings findings;
    private final Set<String> known = new LinkedHashSet<>();
    private boolean whole;

    /** @param owner what messages call it */
    Section(String owner, Node given, Findings findings) {
        this.owner = owner;
        this.findings = findings;
        if (!(given instanceof Node.Members || given instanceof Node.Empty)) {
            findings.refuse(given.position(), owner + " is an object, not " + given.describe());
        }
        this.node = given instanceof Node.Members members ? members : new Node.Members(Map.of(), given.position());
        findings.watch(this);
    }

    Position position() {
        return node.position();
    }

    @Nullable
    Node find(String name) {
        known.add(name);
        return node.find(name);
    }

    /** Takes members that only tune DataX, or that others of the job outrank. */
    void accept(String... names) {
        known.addAll(List.of(names));
    }

    void acceptAll() {
        whole = true;
    }

    /** An object, which is empty if it is missing. */
    Section section(String name) {
        return section(name, name);
    }

    Section section(String name, String called) {
        return new Section(called, Objects.requireNonNullElse(find(name), new Node.Empty(position())), findings);
    }

    List<Section> sections(String name) {
        return items(name).stream()
                .map(item -> new Section("a " + name + " of " + owner, item, findings))
                .toList();
    }

    /** A list's items. Any other value is a list of one. */
    List<Node> items(String name) {
        Node value = find(name);
        return value == null ? List.of() : value instanceof Node.Items list ? list.items() : List.of(value);
    }

    List<String> texts(String name) {
        return items(name).stream().map(item -> textOf(name, item)).toList();
    }

    /** The texts that are not blank. */
    List<String> words(String name) {
        return texts(name).stream()
                .filter(text -> !text.isBlank())
                .map(String::strip)
                .toList();
    }

    Optional<String> text(String name) {
        return Optional.ofNullable(find(name)).map(value -> textOf(name, value));
    }

    /** A text, unless it is blank. */
    Optional<String> word(String name) {
        return text(name).map(String::strip).filter(text -> !text.isEmpty());
    }

    String required(String name) {
        Optional<String> word = word(name);
        if (word.isEmpty()) {
            missing(name);
        }
        return word.orElse("");
    }

    Optional<BigDecimal> decimal(String name) {
        try {
            return word(name).map(Section::numberIn);
        } catch (NumberFormatException e) {
            refuse(name, "is a number, of " + MAX_DIGITS + " characters at most");
            return Optional.empty();
        }
    }

    static BigDecimal numberIn(String text) {
        if (text.length() > MAX_DIGITS) {
            throw new NumberFormatException();
        }
        return new BigDecimal(text);
    }

    Optional<Long> number(String name) {
        try {
            return decimal(name).map(BigDecimal::longValueExact);
        } catch (ArithmeticException e) {
            refuse(name, "is a whole number");
            return Optional.empty();
        }
    }

    boolean flag(String name, boolean fallback) {
        return choice(name, Boolean.toString(fallback), "true", "false").equals("true");
    }

    /** One of some words, in any case; it is returned as they spell it. */
    String choice(String name, String fallback, String... choices) {
        String given = word(name).orElse(fallback);
        for (String choice : choices) {
            if (choice.equalsIgnoreCase(given)) {
                return choice;
            }
        }
        if (given.isEmpty()) {
            missing(name);
        } else {
            refuse(name, "can't be \"" + given + "\". It is one of " + String.join(", ", choices) + ".");
        }
        return choices[0];
    }

    void missing(String name) {
        findings.refuse(position(), owner + " needs \"" + name + "\"");
    }

    /** @param reason the rest of a sentence whose subject is the member */
    void refuse(String name, String reason) {
        findings.refuse(positionOf(name), "\"" + name + "\" of " + owner + " " + reason);
    }

    void note(String name, String remark) {
        findings.note(positionOf(name), "\"" + name + "\" of " + owner + " " + remark);
    }

    void refuseTheRest() {
        for (String name : node.members().keySet()) {
            if (!whole && !known.contains(name)) {
                refuse(name, "is not supported." + Suggestions.offer(name, known));
            }
        }
    }

    private Position positionOf(String name) {
        Node.Member member = node.members().get(name);
        return member == null ? position() : member.position();
    }

    private void unset(String name, String reference) {
        if (LITERAL.contains(name)) {
            note(name, "keeps " + reference + " as it is, since -p gives it no value");
            return;
        }
        String variable = reference.replaceAll("\\W", "");
        refuse(
                name,
                "has " + reference + ", which has no value. Give it one with -p " + variable
                        + "=VALUE, or keep the text as it is with -p '" + variable + "=" + reference + "'.");
    }

    private String textOf(String name, Node value) {
        if (value instanceof Node.Scalar scalar) {
            if (DECISIVE.contains(name) || LITERAL.contains(name)) {
                findings.unsetIn(scalar.text()).forEach(reference -> unset(name, reference));
            }
            return scalar.text();
        } else if (!(value instanceof Node.Empty)) {
            refuse(name, "has " + value.describe() + " where text belongs");
        }
        return "null";
    }
}
