package io.stagecoach.api;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields of a dataset or batch, in order, and which of them are its key. */
public final class Schema {
    /** Says that the fields won't be known until the first batch. */
    public static final Schema UNKNOWN = new Schema(List.of(), List.of(), false);

    private final List<Field> fields;
    private final List<String> key;
    private final boolean known;
    private final Map<String, Integer> indexes = new HashMap<>();

    /** The places by folded name, with -1 for a name that several have. Made when first needed. */
    private volatile @Nullable Map<String, Integer> foldedIndexes;

    private Schema(List<Field> fields, List<String> key, boolean known) {
        this.fields = List.copyOf(fields);
        this.key = List.copyOf(key);
        this.known = known;
        for (Field field : this.fields) {
            if (indexes.put(field.name(), indexes.size()) != null) {
                throw new StageException("duplicate-field", "two fields are named \"" + field.name() + "\"");
            }
        }
        if (!indexes.keySet().containsAll(key)) {
            throw new IllegalArgumentException("the key " + key + " is not among the fields " + names());
        }
    }

    public static Schema of(List<Field> fields) {
        return new Schema(fields, List.of(), true);
    }

    public static Schema of(Field... fields) {
        return of(List.of(fields));
    }

    /** This schema with the fields that identify a row. */
    public Schema withKey(List<String> names) {
        return new Schema(fields, names, known);
    }

    /** This schema with fields added at its end, or in place of those of the same name. Unknown stays unknown. */
    public Schema with(List<Field> added) {
        if (!known) {
            return this;
        }
        List<Field> all = new ArrayList<>(fields);
        for (Field field : added) {
            Integer index = indexes.get(field.name());
            if (index == null) {
                all.add(field);
            } else {
                all.set(index, field);
            }
        }
        return new Schema(all, key, true);
    }

    public boolean isKnown() {
        return known;
    }

    public List<Field> fields() {
        return fields;
    }

    public Field field(int index) {
        return fields.get(index);
    }

    public int size() {
        return fields.size();
    }

    public List<String> names() {
        return fields.stream().map(Field::name).toList();
    }

    /** The names of the fields that identify a row; empty if there are none. */
    public List<String> key() {
        return key;
    }

    /** The place of the field with exactly this name, else of the only one that differs in case, else -1. */
    public int indexOf(String name) {
        Integer exact = indexes.get(name);
        if (exact != null) {
            return exact;
        }
        Map<String, Integer> folded = foldedIndexes;
        if (folded == null) {
            folded = new HashMap<>();
            for (int index = 0; index < fields.size(); index++) {
                String key = fold(fields.get(index).name());
                folded.put(key, folded.containsKey(key) ? -1 : index);
            }
            foldedIndexes = folded;
        }
        return folded.getOrDefault(fold(name), -1);
    }

    /** The same text for all names that {@link String#equalsIgnoreCase} takes for equal. */
    private static String fold(String name) {
        StringBuilder folded = new StringBuilder(name.length());
        for (int at = 0; at < name.length(); at = name.offsetByCodePoints(at, 1)) {
            folded.appendCodePoint(Character.toLowerCase(Character.toUpperCase(name.codePointAt(at))));
        }
        return folded.toString();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other == this
                || (other instanceof Schema schema
                        && known == schema.known
                        && fields.equals(schema.fields)
                        && key.equals(schema.key));
    }

    @Override
    public int hashCode() {
        return fields.hashCode();
    }

    @Override
    public String toString() {
        return known
                ? fields.stream()
                        .map(field -> field.name() + " " + field.type())
                        .toList()
                        .toString()
                : "unknown";
    }
}
