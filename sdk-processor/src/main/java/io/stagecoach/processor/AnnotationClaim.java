package io.stagecoach.processor;

import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;

/**
 * Claims the API's annotations, so that {@code -Xlint} does not report them as unprocessed. {@link StageProcessor}
 * can't: it sees every compilation, and would claim every annotation.
 */
@SupportedAnnotationTypes({Api.STAGE, Api.DEFAULT, Api.RANGE, Api.TUNING})
public final class AnnotationClaim extends AbstractProcessor {
    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    @SuppressWarnings("DoNotClaimAnnotations") // They are ours, and javac has no other way to be told so.
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        return true;
    }
}
