package io.stagecoach.processor;

import java.util.Locale;
import java.util.Optional;
import javax.lang.model.AnnotatedConstruct;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** The stage API, known by name so that the processor needs nothing on its own class path. */
final class Api {
    static final String PACKAGE = "io.stagecoach.api.";
    static final String STAGE = PACKAGE + "Stage";
    static final String DEFAULT = PACKAGE + "Default";
    static final String RANGE = PACKAGE + "Range";
    static final String TUNING = PACKAGE + "Tuning";
    static final String CONTEXT = PACKAGE + "Context";
    static final String PROVIDER = PACKAGE + "StageProvider";

    private Api() {}

    static Optional<? extends AnnotationMirror> annotation(AnnotatedConstruct on, String name) {
        return on.getAnnotationMirrors().stream()
                .filter(mirror -> nameOf(mirror.getAnnotationType()).equals(name))
                .findFirst();
    }

    /** What the source gives for one member of an annotation; nothing if it is left at its default. */
    static <T> Optional<T> value(AnnotatedConstruct on, String annotation, String member, Class<T> type) {
        return annotation(on, annotation).stream()
                .flatMap(mirror -> mirror.getElementValues().entrySet().stream())
                .filter(entry -> entry.getKey().getSimpleName().contentEquals(member))
                .map(entry -> entry.getValue().getValue())
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst();
    }

    /** A type's qualified name, without its arguments or annotations. */
    static String nameOf(TypeMirror type) {
        if (type.getKind() == TypeKind.DECLARED) {
            return elementOf(type).getQualifiedName().toString();
        }
        return type.getKind().isPrimitive() ? type.getKind().name().toLowerCase(Locale.ROOT) : type.toString();
    }

    static TypeElement elementOf(TypeMirror declared) {
        return (TypeElement) ((DeclaredType) declared).asElement();
    }
}
