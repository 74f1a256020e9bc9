package io.stagecoach.stage.transform.fuzzy;

import java.util.HashMap;
import java.util.Map;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;
import org.apache.commons.text.similarity.JaroWinklerSimilarity;
import org.apache.commons.text.similarity.LevenshteinDistance;

/**
 * An algorithm with its bounds; for one thread. It gives each pair a cost, which is the lower the more alike they are.
 *
 * @param boxes the one object for each code point, since Commons Text's Damerau-Levenshtein compares by identity
 */
record Measure(
        Algorithm algorithm, double min, double max, boolean ignoreCase, Map<Integer, Integer> boxes, Edits edits) {
    /** The cost of a pair that is out of bounds. */
    static final double NO_MATCH = Double.POSITIVE_INFINITY;

    private static final double ROUNDING = 1e-9;
    private static final int WINKLER_PREFIX = 4;
    private static final JaroWinklerSimilarity JARO_WINKLER = new JaroWinklerSimilarity();

    Measure(Algorithm algorithm, double min, double max, boolean ignoreCase) {
        this(algorithm, min, max, ignoreCase, new HashMap<>(), new Edits());
    }

    /** The highest cost that is within bounds. */
    double worstCost() {
        return algorithm.isPhonetic() ? 2 * Word.MAX_LENGTH : algorithm.isDistance() ? max : -min;
    }

    /** Whether a candidate that equals the word is within bounds, and so the best there can be. */
    boolean admitsEqual() {
        return algorithm == Algorithm.JARO_WINKLER ? max >= 1 : min <= 0;
    }

    /**
     * A cost that no candidate of this length and with these letters goes below. A letter that only one side has must
     * be edited, and can't be matched.
     */
    double leastCost(Word word, int length, long letters) {
        int shared = shared(word, length, letters);
        return algorithm == Algorithm.JARO_WINKLER
                ? -mostSimilar(shared, word.length(), length, WINKLER_PREFIX)
                : Math.max(word.length(), length) - shared;
    }

    /**
     * Whether a candidate with these pairs of neighbours may be within a cost. An edit takes away two pairs of a word at
     * most, and a swap three.
     */
    boolean mayBeWithin(double cost, Word word, long pairsLow, long pairsHigh) {
        int lost = Long.bitCount(word.pairsLow & ~pairsLow) + Long.bitCount(word.pairsHigh & ~pairsHigh);
        return lost <= cost * (algorithm == Algorithm.DAMERAU_LEVENSHTEIN ? 3 : 2)
                || algorithm == Algorithm.JARO_WINKLER;
    }

    /** The least cost of any candidate of this length. */
    double leastCost(Word word, int length) {
        return leastCost(word, length, word.letters);
    }

    private static int shared(Word word, int length, long letters) {
        return Math.min(
                word.length() - Long.bitCount(word.letters & ~letters),
                length - Long.bitCount(letters & ~word.letters));
    }

    private static double mostSimilar(int shared, int first, int second, int prefix) {
        double jaro = first == 0 || second == 0 ? 1 : ((double) shared / first + (double) shared / second + 1) / 3;
        return jaro + 0.1 * prefix * (1 - jaro) + ROUNDING;
    }

    /** The cost, or {@link #NO_MATCH} if it is out of bounds or above the limit. Words that sound alike cost their edits. */
    double cost(Word word, Word candidate, double limit) {
        if (algorithm == Algorithm.JARO_WINKLER) {
            int shared = shared(word, candidate.length(), candidate.letters);
            if (-mostSimilar(shared, word.length(), candidate.length(), word.sharedStart(candidate, WINKLER_PREFIX))
                    > limit) {
                return NO_MATCH;
            }
            double similarity = word.folded.equals(candidate.folded) ? 1 : JARO_WINKLER.apply(word, candidate);
            return similarity > 0 && similarity <= max && -similarity <= limit ? -similarity : NO_MATCH;
        }
        int most = (int) Math.min(limit, Math.max(word.length(), candidate.length()));
        boolean swaps = algorithm == Algorithm.DAMERAU_LEVENSHTEIN;
        int distance;
        if (word.length() > 0 && word.length() <= Edits.MAX_LENGTH) {
            distance = edits.between(word, candidate, swaps);
        } else {
            distance = swaps
                    ? new DamerauLevenshteinDistance(most).apply(word, candidate)
                    : new LevenshteinDistance(most).apply(word, candidate);
        }
        return distance >= min && distance <= most ? distance : NO_MATCH;
    }

    /** What a row shows for a cost. */
    Object shown(Word word, double cost) {
        if (algorithm.isPhonetic()) {
            return word.code;
        }
        return algorithm.isDistance() ? (Object) (long) cost : (Object) (-cost);
    }
}
