package io.stagecoach.processor;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;

/**
 * Checks each {@code @Stage} class and writes its provider, service entry and descriptor. It sees compilations without
 * a stage too, since one of them may have removed an annotation whose entry must go.
 */
@SupportedAnnotationTypes("*")
public final class StageProcessor extends AbstractProcessor {
    /** Stages still to be read, by name, because an element does not outlive its round. */
    private final List<String> pending = new ArrayList<>();

    private RecordNotes notes;
    private Registry registry;

    @Override
    public synchronized void init(ProcessingEnvironment environment) {
        super.init(environment);
        Resources resources = new Resources(environment.getFiler());
        notes = new RecordNotes(environment.getElementUtils(), resources);
        registry = new Registry(environment, resources, notes);
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        try {
            if (!round.processingOver()) {
                List<TypeElement> types = typesIn(round.getRootElements()).toList();
                types.forEach(notes::addSource);
                for (TypeElement type : types) {
                    visit(type);
                }
                readPending();
            } else if (!round.errorRaised()) {
                registry.finish();
            }
        } catch (IOException e) {
            processingEnv.getMessager().printMessage(Diagnostic.Kind.ERROR, "Can't write a stage's files: " + e);
        }
        return false;
    }

    private static Stream<TypeElement> typesIn(Collection<? extends Element> elements) {
        return ElementFilter.typesIn(elements).stream()
                .flatMap(type -> Stream.concat(Stream.of(type), typesIn(type.getEnclosedElements())));
    }

    private void visit(TypeElement type) throws IOException {
        if (Api.annotation(type, Api.STAGE).isPresent()) {
            pending.add(type.getQualifiedName().toString());
        }
        // A record with option annotations is meant for a stage, perhaps one in another jar.
        if (type.getRecordComponents().stream()
                .anyMatch(component -> Stream.of(Api.DEFAULT, Api.RANGE, Api.TUNING)
                        .anyMatch(name -> Api.annotation(component, name).isPresent()))) {
            notes.of(type);
        }
    }

    private void readPending() throws IOException {
        for (String name : List.copyOf(pending)) {
            TypeElement stage = processingEnv.getElementUtils().getTypeElement(name);
            Problems problems = new Problems();
            Json descriptor = new StageReader(processingEnv, notes, stage, problems).read();
            if (!problems.unresolved()) {
                pending.remove(name);
                problems.report(processingEnv.getMessager());
                if (problems.isEmpty()) {
                    registry.add(stage, descriptor);
                }
            }
        }
    }
}
