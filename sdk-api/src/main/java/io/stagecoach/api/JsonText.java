package io.stagecoach.api;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes values as JSON, and checks and reads JSON; the API may depend on no library for that. */
final class JsonText {
    private static final int MAX_DEPTH = 1000;
    private static final int LONG_DIGITS = 18;
    private static final String ESCAPES = "\"\\bfnrt/";
    private static final String ESCAPED = "\"\\\b\f\n\r\t/";

    private final String text;
    private final boolean keeping;
    private int at;

    /** @param keeping whether the values are wanted, or only a check */
    private JsonText(String text, boolean keeping) {
        this.text = text;
        this.keeping = keeping;
    }

    /** Whatever JSON has no form for, such as a date or NaN, is written as a string. */
    static String write(Object value) {
        StringBuilder json = new StringBuilder();
        write(value, json);
        return json.toString();
    }

    private static void write(@Nullable Object value, StringBuilder json) {
        String separator = "";
        if (value == null) {
            json.append("null");
        } else if (value instanceof List<?> elements) {
            json.append('[');
            for (Object element : elements) {
                write(element, json.append(separator));
                separator = ",";
            }
            json.append(']');
        } else if (value instanceof Map<?, ?> members) {
            json.append('{');
            for (Map.Entry<?, ?> member : members.entrySet()) {
                write(member.getKey(), json.append(separator));
                write(member.getValue(), json.append(':'));
                separator = ",";
            }
            json.append('}');
        } else if ((value instanceof Double || value instanceof Float)
                ? Double.isFinite(((Number) value).doubleValue())
                : value instanceof Number || value instanceof Boolean) {
            json.append(TextForm.format(value));
        } else {
            quote(TextForm.format(value), json);
        }
    }

    private static void quote(String string, StringBuilder json) {
        json.append('"');
        for (int index = 0; index < string.length(); index++) {
            char unit = string.charAt(index);
            if (unit >= ' ' && unit != '"' && unit != '\\') {
                json.append(unit);
            } else if (ESCAPED.indexOf(unit) >= 0) {
                json.append('\\').append(ESCAPES.charAt(ESCAPED.indexOf(unit)));
            } else {
                json.append("\\u").append(HexFormat.of().toHexDigits(unit));
            }
        }
        json.append('"');
    }

    static String requireValid(String text) {
        new JsonText(text, false).document();
        return text;
    }

    /** A cursor at the start of a document. */
    static JsonText reading(String document) {
        return new JsonText(document, true);
    }

    static boolean isObjectOrArray(String text) {
        JsonText start = reading(text);
        if (!start.takeToken('{') && !start.take('[')) {
            return false;
        }
        try {
            requireValid(text);
            return true;
        } catch (ValueException notJson) {
            return false;
        }
    }

    static Object readList(String text) {
        if (!text.stripLeading().startsWith("[")) {
            throw new ValueException("it is not a JSON array");
        }
        return readNested(text);
    }

    /** The canonical value of a valid object or array. */
    static Object readNested(String text) {
        return Values.canonical(Objects.requireNonNull(reading(text).document()));
    }

    private @Nullable Object document() {
        Object value = value(0);
        skipSpace();
        expect(at == text.length());
        return value;
    }

    private @Nullable Object value(int depth) {
        if (takeToken('"')) {
            return string();
        } else if (take('[')) {
            return array(depth + 1);
        } else if (take('{')) {
            return object(depth + 1);
        } else if (take("true")) {
            return true;
        } else if (take("false")) {
            return false;
        }
        return take("null") ? null : number();
    }

    private List<@Nullable Object> array(int depth) {
        List<@Nullable Object> elements = new ArrayList<>();
        for (boolean more = opens(']', depth); more; more = continues(']')) {
            Object element = value(depth);
            if (keeping) {
                elements.add(element);
            }
        }
        return elements;
    }

    private Map<String, @Nullable Object> object(int depth) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (boolean more = opens('}', depth); more; more = continues('}')) {
            expect(takeToken('"'));
            String name = string();
            expect(takeToken(':'));
            Object member = value(depth);
            if (keeping) {
                expect(!members.containsKey(name));
                members.put(name, member);
            }
        }
        return members;
    }

    private boolean opens(char closer, int depth) {
        if (depth > MAX_DEPTH) {
            throw new ValueException("it is nested more than " + MAX_DEPTH + " deep");
        }
        return !takeToken(closer);
    }

    private boolean continues(char closer) {
        boolean more = takeToken(',');
        expect(more || take(closer));
        return more;
    }

    String string() {
        StringBuilder string = keeping ? new StringBuilder() : null;
        while (!take('"')) {
            char unit = next();
            expect(unit >= ' ');
            unit = unit == '\\' ? escape() : unit;
            if (string != null) {
                string.append(unit);
            }
        }
        return string == null ? "" : string.toString();
    }

    private char escape() {
        if (!take('u')) {
            int escape = ESCAPES.indexOf(next());
            expect(escape >= 0);
            return ESCAPED.charAt(escape);
        }
        for (int digit = 0; digit < 4; digit++) {
            expect(HexFormat.isHexDigit(next()));
        }
        return (char) HexFormat.fromHexDigits(text, at - 4, at);
    }

    private @Nullable Object number() {
        int start = at;
        take('-');
        if (!take('0')) {
            digits();
        }
        int wholeEnd = at;
        if (take('.')) {
            digits();
        }
        if (take('e') || take('E')) {
            if (!take('+')) {
                take('-');
            }
            digits();
        }
        return keeping ? toNumber(text.substring(start, at), wholeEnd == at) : null;
    }

    private static @Nullable Object toNumber(String token, boolean whole) {
        if (token.equals("-0.0")) {
            return -0.0;
        } else if (whole && token.length() <= LONG_DIGITS) {
            return Long.parseLong(token);
        }
        Object number = TextForm.parse(token, Type.DECIMAL);
        return whole && number instanceof BigDecimal decimal ? decimal.toBigInteger() : number;
    }

    private void digits() {
        int start = at;
        while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            at++;
        }
        expect(at > start);
    }

    private void skipSpace() {
        while (at < text.length() && text.charAt(at) <= ' ' && " \t\n\r".indexOf(text.charAt(at)) >= 0) {
            at++;
        }
    }

    boolean takeToken(char token) {
        skipSpace();
        return take(token);
    }

    private boolean take(char unit) {
        boolean found = at < text.length() && text.charAt(at) == unit;
        at += found ? 1 : 0;
        return found;
    }

    boolean take(String word) {
        boolean found = text.startsWith(word, at);
        at += found ? word.length() : 0;
        return found;
    }

    private char next() {
        expect(at < text.length());
        return text.charAt(at++);
    }

    private void expect(boolean valid) {
        if (!valid) {
            throw new ValueException("it is not valid JSON near character " + Math.min(at + 1, text.length()));
        }
    }
}
