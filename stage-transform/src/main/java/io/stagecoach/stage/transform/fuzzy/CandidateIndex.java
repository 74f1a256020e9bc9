package io.stagecoach.stage.transform.fuzzy;

import io.stagecoach.api.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Candidates in memory, shelved by their sound or their length so that most are never measured. */
final class CandidateIndex {
    private final Measure measure;
    private final Map<String, Candidate> byText = new HashMap<>();
    private final Map<String, List<Candidate>> byFolded = new HashMap<>();
    private final Map<String, Shelf> bySound = new HashMap<>();
    private final List<Shelf> byLength = new ArrayList<>();
    private boolean shelved;

    /** Candidates with their letters side by side, which is all that most comparisons read. */
    private static final class Shelf {
        final List<Candidate> candidates = new ArrayList<>();
        long[] letters = {};
        long[] pairs = {};
        int[] lengths = {};

        void add(Candidate candidate) {
            int size = candidates.size();
            if (size == letters.length) {
                letters = Arrays.copyOf(letters, 2 * size + 1);
                pairs = Arrays.copyOf(pairs, 2 * letters.length);
                lengths = Arrays.copyOf(lengths, 2 * size + 1);
            }
            letters[size] = candidate.word().letters;
            pairs[2 * size] = candidate.word().pairsLow;
            pairs[2 * size + 1] = candidate.word().pairsHigh;
            lengths[size] = candidate.word().length();
            candidates.add(candidate);
        }
    }

    CandidateIndex(Measure measure) {
        this.measure = measure;
    }

    /** Takes rows, before the first search. Of those with the same text, only the one that wins ties is kept. */
    void add(Batch batch) {
        for (int row = 0; row < batch.size(); row++) {
            if (batch.column(0).get(row) instanceof String text) {
                byText.merge(
                        text,
                        new Candidate(new Word(text, measure), batch, row),
                        (old, given) -> given.compare(old) < 0 ? given : old);
            }
        }
    }

    private void shelve() {
        for (Candidate candidate : byText.values()) {
            Word word = candidate.word();
            if (measure.algorithm().isPhonetic()) {
                bySound.computeIfAbsent(word.code, code -> new Shelf()).add(candidate);
            } else {
                while (byLength.size() <= word.length()) {
                    byLength.add(new Shelf());
                }
                byLength.get(word.length()).add(candidate);
                byFolded.computeIfAbsent(word.folded, folded -> new ArrayList<>(1))
                        .add(candidate);
            }
        }
        byText.clear();
        shelved = true;
    }

    void offerTo(Search search) {
        if (!shelved) {
            shelve();
        }
        Word word = search.word;
        Shelf alike = word.code.isEmpty() ? null : bySound.get(word.code);
        List<Candidate> equal = measure.admitsEqual() ? byFolded.get(word.folded) : null;
        if (alike != null) {
            offer(alike, search);
        } else if (equal != null) {
            equal.forEach(search::consider);
        } else {
            // The nearest lengths come first, so that what they find rules out the rest.
            for (int step = 0; step <= Math.max(word.length(), byLength.size()); step++) {
                offerLength(word.length() + step, search);
                offerLength(step == 0 ? -1 : word.length() - step, search);
            }
        }
    }

    private void offerLength(int length, Search search) {
        if (length >= 0 && length < byLength.size() && measure.leastCost(search.word, length) <= search.cost()) {
            offer(byLength.get(length), search);
        }
    }

    private void offer(Shelf shelf, Search search) {
        for (int index = 0; index < shelf.candidates.size(); index++) {
            if (measure.mayBeWithin(search.cost(), search.word, shelf.pairs[2 * index], shelf.pairs[2 * index + 1])
                    && measure.leastCost(search.word, shelf.lengths[index], shelf.letters[index]) <= search.cost()) {
                search.consider(shelf.candidates.get(index));
            }
        }
    }
}
