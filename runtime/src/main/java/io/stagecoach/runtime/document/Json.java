package io.stagecoach.runtime.document;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** An object of one of the runtime's own JSON formats. A missing or mistyped member is a {@link DocumentException}. */
public final class Json {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private final Node.Members node;

    private Json(Node node) {
        this.node = as(node, Node.Members.class);
    }

    public static Json read(byte[] bytes) {
        try (JsonParser parser = FACTORY.createParser(bytes)) {
            return new Json(JsonReader.read(parser));
        } catch (IOException e) {
            throw new DocumentException("it is not valid JSON", Position.NONE);
        }
    }

    /** Writes maps, collections, numbers, truth values and null as themselves, and anything else as text. */
    public static byte[] write(Map<String, ? extends @Nullable Object> object, boolean indented) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator out = FACTORY.createGenerator(bytes)) {
            write(object, indented ? out.useDefaultPrettyPrinter() : out);
            out.writeRaw('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    static void write(@Nullable Object value, JsonGenerator out) throws IOException {
        if (value instanceof Map<?, ?> members) {
            out.writeStartObject();
            for (Map.Entry<?, ?> member : members.entrySet()) {
                out.writeFieldName(member.getKey().toString());
                write(member.getValue(), out);
            }
            out.writeEndObject();
        } else if (value instanceof Collection<?> items) {
            out.writeStartArray();
            for (Object item : items) {
                write(item, out);
            }
            out.writeEndArray();
        } else if (value == null || value instanceof Number || value instanceof Boolean) {
            out.writeObject(value);
        } else {
            out.writeString(value.toString());
        }
    }

    public boolean has(String name) {
        return node.find(name) != null;
    }

    public String text(String name) {
        return as(member(name), Node.Scalar.class).text();
    }

    public long number(String name) {
        try {
            return Long.parseLong(text(name));
        } catch (NumberFormatException e) {
            throw new DocumentException("\"" + name + "\" is no whole number", node.position());
        }
    }

    /** A truth value, which is false if it is missing. */
    public boolean flag(String name) {
        return has(name) && text(name).equals("true");
    }

    public Json object(String name) {
        return new Json(member(name));
    }

    public List<Json> objects(String name) {
        return items(name).stream().map(Json::new).toList();
    }

    public List<String> texts(String name) {
        return items(name).stream()
                .map(item -> as(item, Node.Scalar.class).text())
                .toList();
    }

    public Map<String, String> textMap(String name) {
        return map(name, Json::text);
    }

    /** An object whose members are all alike; {@code reader} gets that object and a member's name. */
    public <T> Map<String, T> map(String name, BiFunction<Json, String, T> reader) {
        Json object = object(name);
        Map<String, T> values = new LinkedHashMap<>();
        object.node.members().keySet().forEach(key -> values.put(key, reader.apply(object, key)));
        return values;
    }

    private List<Node> items(String name) {
        return as(member(name), Node.Items.class).items();
    }

    private Node member(String name) {
        Node member = node.find(name);
        if (member == null) {
            throw new DocumentException("\"" + name + "\" is missing", node.position());
        }
        return member;
    }

    private static <T extends Node> T as(Node node, Class<T> kind) {
        if (!kind.isInstance(node)) {
            throw new DocumentException(node.describe() + " is out of place", node.position());
        }
        return kind.cast(node);
    }
}
