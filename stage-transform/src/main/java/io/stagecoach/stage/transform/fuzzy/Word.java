package io.stagecoach.stage.transform.fuzzy;

import io.stagecoach.stage.transform.text.TextFunctions;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Function;
import org.apache.commons.text.similarity.SimilarityInput;
import org.jspecify.annotations.Nullable;

/** Text that is ready to be measured, in code points. */
final class Word implements SimilarityInput<Integer> {
    /** The time that a measure takes grows with the product of two lengths. */
    static final int MAX_LENGTH = 2_000;

    final String text;
    final String folded;
    final String code;

    /** A bit for each character that it has; several characters share each bit. */
    final long letters;

    /** The same for each pair of neighbours, in two halves. */
    final long pairsLow;

    final long pairsHigh;

    final int[] points;

    private final Map<Integer, Integer> boxes;
    private Integer @Nullable [] boxed;

    Word(String text, Measure measure) {
        this.text = text;
        folded = measure.ignoreCase() ? TextFunctions.lower(text) : text;
        code = measure.algorithm().code(text);
        points = folded.codePoints().toArray();
        boxes = measure.boxes();
        long bits = 0;
        for (int point : points) {
            // Digits would share their bits with small letters.
            bits |= 1L << (point >= '0' && point <= '9' ? point - '0' : point);
        }
        letters = bits;
        long[] pairs = new long[2];
        for (int place = 1; place < points.length; place++) {
            int bit = ((points[place - 1] * 0x10DCD + points[place]) * 0x9E3779B9) >>> 25;
            pairs[bit >>> 6] |= 1L << bit;
        }
        pairsLow = pairs[0];
        pairsHigh = pairs[1];
    }

    @Override
    public Integer at(int index) {
        if (boxed == null) {
            boxed = Arrays.stream(points)
                    .mapToObj(point -> boxes.computeIfAbsent(point, Function.identity()))
                    .toArray(Integer[]::new);
        }
        return boxed[index];
    }

    @Override
    public int length() {
        return points.length;
    }

    /** How many characters, up to a limit, both start with. */
    int sharedStart(Word other, int limit) {
        int differs = Arrays.mismatch(points, other.points);
        return Math.min(limit, differs < 0 ? points.length : differs);
    }
}
