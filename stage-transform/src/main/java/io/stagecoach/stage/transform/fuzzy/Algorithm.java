package io.stagecoach.stage.transform.fuzzy;

import io.stagecoach.api.Type;
import io.stagecoach.stage.transform.text.TextFunctions;
import java.util.Objects;
import org.apache.commons.codec.language.DoubleMetaphone;
import org.apache.commons.codec.language.Metaphone;
import org.apache.commons.codec.language.RefinedSoundex;
import org.apache.commons.codec.language.Soundex;
import org.apache.commons.lang3.StringUtils;

/** A way to tell how alike two texts are. */
public enum Algorithm {
    LEVENSHTEIN,
    DAMERAU_LEVENSHTEIN,
    JARO_WINKLER,
    SOUNDEX,
    REFINED_SOUNDEX,
    METAPHONE,
    DOUBLE_METAPHONE;

    boolean isDistance() {
        return this == LEVENSHTEIN || this == DAMERAU_LEVENSHTEIN;
    }

    boolean isPhonetic() {
        return !isDistance() && this != JARO_WINKLER;
    }

    Type measureType() {
        return isPhonetic() ? Type.TEXT : isDistance() ? Type.BIGINT : Type.DOUBLE;
    }

    /** How the text's Latin letters sound; empty if it has none, or the algorithm is not phonetic. */
    String code(String text) {
        return switch (this) {
            case LEVENSHTEIN, DAMERAU_LEVENSHTEIN, JARO_WINKLER -> "";
            case SOUNDEX -> Soundex.US_ENGLISH.soundex(latin(text));
            case REFINED_SOUNDEX -> RefinedSoundex.US_ENGLISH.soundex(latin(text));
            case METAPHONE -> new Metaphone().metaphone(latin(text));
            case DOUBLE_METAPHONE -> Objects.toString(new DoubleMetaphone().doubleMetaphone(latin(text)), "");
        };
    }

    /** Soundex throws on other letters. */
    private static String latin(String text) {
        StringBuilder letters = new StringBuilder();
        TextFunctions.upper(StringUtils.stripAccents(text))
                .chars()
                .filter(letter -> (letter >= 'A' && letter <= 'Z') || letter == ' ')
                .forEach(letters::appendCodePoint);
        return letters.toString().strip();
    }
}
