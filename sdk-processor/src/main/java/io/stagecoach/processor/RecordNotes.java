package io.stagecoach.processor;

import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.AnnotatedConstruct;
import javax.lang.model.element.Element;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.StandardLocation;

/**
 * Carries what the compiler forgets about an options record once it is a class file: its Javadoc and, before JDK 22,
 * which components are {@code @Nullable}. The notes are a resource beside the class, with a line for each component.
 */
final class RecordNotes {
    record Note(boolean nullable, String doc) {}

    private final Elements elements;
    private final Resources resources;
    private final Set<String> sources = new HashSet<>();
    private final Set<String> saved = new HashSet<>();

    RecordNotes(Elements elements, Resources resources) {
        this.elements = elements;
        this.resources = resources;
    }

    void addSource(TypeElement type) {
        sources.add(type.getQualifiedName().toString());
    }

    /** Whether the type is being compiled now. */
    boolean isSource(String qualifiedName) {
        return sources.contains(qualifiedName);
    }

    /** The note of each component, by name. Those of a record that is being compiled are saved too. */
    Map<String, Note> of(TypeElement record) throws IOException {
        String comment = elements.getDocComment(record);
        Map<String, String> docs = Javadoc.parse(comment).parameters();
        Map<String, Note> notes = new LinkedHashMap<>();
        for (RecordComponentElement component : record.getRecordComponents()) {
            String name = component.getSimpleName().toString();
            notes.put(name, new Note(isNullable(component), docs.getOrDefault(name, "")));
        }
        String path = "META-INF/stagecoach/options/" + elements.getBinaryName(record) + ".tsv";
        if (isSource(record.getQualifiedName().toString())) {
            if (saved.add(path)) {
                save(path, notes, record);
            }
        } else if (comment == null) {
            resources.read(StandardLocation.CLASS_PATH, path).stream()
                    .flatMap(String::lines)
                    .map(line -> line.split("\t", 3))
                    .forEach(cells ->
                            notes.put(cells[0], new Note(cells[1].equals("nullable"), cells[2].replace('\t', '\n'))));
        }
        return notes;
    }

    private void save(String path, Map<String, Note> notes, Element record) throws IOException {
        StringBuilder text = new StringBuilder();
        notes.forEach((name, note) -> text.append(name)
                .append(note.nullable() ? "\tnullable\t" : "\t\t")
                .append(note.doc().replace('\n', '\t'))
                .append('\n'));
        resources.write(path, text.toString(), record);
    }

    /** Any annotation called Nullable counts, wherever its targets make it land. */
    private static boolean isNullable(RecordComponentElement component) {
        return Stream.<AnnotatedConstruct>of(component, component.asType(), component.getAccessor())
                .flatMap(place -> place.getAnnotationMirrors().stream())
                .anyMatch(mirror ->
                        mirror.getAnnotationType().asElement().getSimpleName().contentEquals("Nullable"));
    }
}
