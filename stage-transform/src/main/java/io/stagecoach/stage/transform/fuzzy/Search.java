package io.stagecoach.stage.transform.fuzzy;

import org.jspecify.annotations.Nullable;

/** The best candidate so far for one text. */
final class Search {
    final Word word;
    private final Measure measure;
    private @Nullable Candidate best;
    private double cost;

    Search(String text, Measure measure) {
        this.measure = measure;
        word = new Word(text, measure);
        cost = measure.worstCost();
    }

    /** The best candidate's cost, or else the highest that is within bounds. */
    double cost() {
        return cost;
    }

    @Nullable
    Candidate best() {
        return best;
    }

    void consider(Candidate candidate) {
        double offered = measure.cost(word, candidate.word(), cost);
        if (offered < cost || (offered == cost && (best == null || winsTie(candidate, best)))) {
            best = candidate;
            cost = offered;
        }
    }

    private boolean winsTie(Candidate candidate, Candidate other) {
        boolean identical = candidate.word().text.equals(word.text);
        return identical == other.word().text.equals(word.text) ? candidate.compare(other) < 0 : identical;
    }

    /** Lets go of the batch that the best candidate came in. */
    void detach() {
        best = best == null ? null : best.detached();
    }
}
