package io.stagecoach.processor;

import java.util.LinkedHashSet;
import java.util.Set;
import javax.annotation.processing.Messager;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.tools.Diagnostic;

/** What is wrong with one stage's declaration. */
final class Problems {
    private record Problem(Element at, String message) {}

    private final Set<Problem> found = new LinkedHashSet<>();
    private boolean unresolved;

    void add(Element at, String message) {
        found.add(new Problem(at, message));
    }

    /** The runtime reaches stages and their options from outside their package. */
    void requirePublic(TypeElement type, Element at) {
        for (Element outer = type; outer instanceof TypeElement; outer = outer.getEnclosingElement()) {
            if (!outer.getModifiers().contains(Modifier.PUBLIC)) {
                add(at, "Make " + outer.getSimpleName() + " public, so that the runtime can reach it.");
            }
        }
    }

    /** Whether the compiler knows the type. If not, another processor may yet write it, or the compiler reports it. */
    boolean resolves(TypeMirror type) {
        boolean known = type.getKind() != TypeKind.ERROR;
        unresolved |= !known;
        return known;
    }

    boolean unresolved() {
        return unresolved;
    }

    boolean isEmpty() {
        return found.isEmpty();
    }

    void report(Messager messager) {
        found.forEach(problem -> messager.printMessage(Diagnostic.Kind.ERROR, problem.message(), problem.at()));
    }
}
