package io.stagecoach.stage.script.janino;

import io.stagecoach.stage.script.FieldReads;
import io.stagecoach.stage.script.ScriptText;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.commons.compiler.Location;
import org.codehaus.janino.Scanner;
import org.codehaus.janino.Token;
import org.codehaus.janino.TokenType;

/** A script as tokens, which keep their lines and columns whatever is put around them. */
final class Tokens {
    private final ScriptText text;
    private final List<Token> imports = new ArrayList<>();
    private final List<Token> body = new ArrayList<>();

    Tokens(ScriptText text) throws CompileException, IOException {
        this.text = text;
        for (Token token : scan(text.source())) {
            if (ScriptText.holdsPlaceholder(token.value)) {
                body.addAll(withValue(token));
            } else {
                body.add(token);
            }
        }
        takeImports();
    }

    /** Whether the script has these tokens in a row. */
    boolean holds(String... words) {
        return Collections.indexOfSubList(
                        body.stream().map(token -> token.value).toList(), List.of(words))
                >= 0;
    }

    /** Notes each {@code row.method("literal")} whose literal has no escapes. */
    void findCallsOnRow(FieldReads reads) {
        for (int at = 0; at + 5 < body.size(); at++) {
            Token literal = body.get(at + 4);
            if (body.get(at).value.equals("row")
                    && (at == 0 || !body.get(at - 1).value.equals("."))
                    && body.get(at + 1).value.equals(".")
                    && literal.type == TokenType.STRING_LITERAL
                    && !literal.value.contains("\\")
                    && Set.of(")", ",").contains(body.get(at + 5).value)) {
                reads.add(
                        body.get(at + 2).value,
                        literal.value.substring(1, literal.value.length() - 1),
                        literal.getLocation().getLineNumber(),
                        literal.getLocation().getColumnNumber());
            }
        }
    }

    /** The script's imports, the first text, the rest of the script, and the second text. */
    Scanner between(String before, String after) throws CompileException, IOException {
        Location end = body.isEmpty()
                ? new Location(text.option(), 1, 1)
                : body.get(body.size() - 1).getLocation();
        Deque<Token> all = new ArrayDeque<>(imports);
        all.addAll(at(new Location(text.option(), 1, 1), before));
        all.addAll(body);
        all.addAll(at(end, after));
        return new Scanner(text.option(), new StringReader("")) {
            private Location last = end;

            @Override
            public Token produce() {
                Token next = all.isEmpty() ? new Token(end, TokenType.END_OF_INPUT, "end-of-input") : all.remove();
                last = next.getLocation();
                return next;
            }

            @Override
            public Location location() {
                return last;
            }
        };
    }

    /** Kettle's own packages are left out: what there is of them is imported anyway. */
    private void takeImports() {
        while (!body.isEmpty() && body.get(0).value.equals("import")) {
            int end = body.stream().map(token -> token.value).toList().indexOf(";");
            List<Token> declaration = body.subList(0, end < 0 ? body.size() : end + 1);
            if (declaration.stream().noneMatch(token -> token.value.equals("pentaho"))) {
                imports.addAll(declaration);
            }
            declaration.clear();
        }
    }

    private List<Token> withValue(Token token) throws CompileException, IOException {
        Location place = token.getLocation();
        if (token.type == TokenType.STRING_LITERAL) {
            return List.of(new Token(place, token.type, text.fill(token.value, Tokens::escape)));
        }
        Object value = text.valueNamed(token.value);
        if (value == null) {
            throw text.misplacedValue(place.getLineNumber(), place.getColumnNumber());
        } else if (value instanceof String words) {
            return List.of(new Token(place, TokenType.STRING_LITERAL, '"' + escape(words) + '"'));
        } else if (value instanceof BigDecimal decimal
                && (decimal.scale() == 0
                        || BigDecimal.valueOf(decimal.doubleValue()).compareTo(decimal) != 0)) {
            return at(place, "new java.math.BigDecimal(\"" + decimal + "\")");
        }
        return at(place, "(" + value + (value instanceof Long number && number != number.intValue() ? "L)" : ")"));
    }

    private static String escape(String value) {
        return value.replace("\\", "\\\\")
                .replace("\"", "\\\"")
                .replace("\n", "\\n")
                .replace("\r", "\\r");
    }

    private List<Token> at(Location place, String source) throws CompileException, IOException {
        return scan(source).stream()
                .map(token -> new Token(place, token.type, token.value))
                .toList();
    }

    private List<Token> scan(String source) throws CompileException, IOException {
        Scanner scanner = new Scanner(text.option(), new StringReader(source + "\n"));
        Set<TokenType> idle =
                Set.of(TokenType.WHITE_SPACE, TokenType.C_STYLE_COMMENT, TokenType.C_PLUS_PLUS_STYLE_COMMENT);
        List<Token> tokens = new ArrayList<>();
        for (Token token = scanner.produce(); token.type != TokenType.END_OF_INPUT; token = scanner.produce()) {
            if (!idle.contains(token.type)) {
                tokens.add(token);
            }
        }
        return tokens;
    }
}
