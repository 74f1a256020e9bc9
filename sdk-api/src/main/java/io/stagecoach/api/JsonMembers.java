package io.stagecoach.api;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Relates JSON documents to the values that stand for them inside other JSON. There, {@code null} is NULL and a string
 * that holds an object or array is that document, so a document that is one of those two is wrapped in a mark.
 */
final class JsonMembers {
    private static final String MARK = "$json";

    private JsonMembers() {}

    static String write(String document) {
        return needsMark(document) ? "{\"" + MARK + "\":" + document + "}" : document;
    }

    /** The value, with a document's text wherever the type wants JSON. */
    static Object read(Object value, Type type) {
        if (type.kind() == Type.Kind.JSON) {
            return document(value);
        } else if (type.kind() == Type.Kind.LIST && value instanceof List<?> elements) {
            List<@Nullable Object> read = new ArrayList<>(elements.size());
            for (Object element : elements) {
                read.add(element == null ? null : read(element, type.element()));
            }
            return read;
        }
        return value;
    }

    private static String document(Object value) {
        if (value instanceof String text && JsonText.isObjectOrArray(text)) {
            return text;
        } else if (value instanceof Map<?, ?> members && members.size() == 1 && members.containsKey(MARK)) {
            Object member = members.get(MARK);
            String marked = member == null ? "null" : JsonText.write(member);
            if (needsMark(marked)) {
                return marked;
            }
        }
        return JsonText.write(value);
    }

    /** Marks are looked past, which makes the rule reversible. */
    private static boolean needsMark(String document) {
        JsonText json = JsonText.reading(document);
        while (json.takeToken('{')) {
            if (!json.takeToken('"') || !json.string().equals(MARK) || !json.takeToken(':')) {
                return false;
            }
        }
        return json.takeToken('"') ? JsonText.isObjectOrArray(json.string()) : json.take("null");
    }
}
