package io.stagecoach.stage.transform.fuzzy;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Context;
import io.stagecoach.api.Spool;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** All the candidates: in memory as far as the budget goes, and in a spool beyond that. Recent answers are kept. */
final class Candidates {
    private static final int BYTES_PER_ENTRY = 320;
    private static final int BYTES_PER_CHARACTER = 8;
    private static final long CACHE_BYTES = 16 << 20;

    private final Measure measure;
    private final Context context;
    private final CandidateIndex held;
    private final Map<String, Search> answers = new HashMap<>();
    private long answerBytes;
    private @Nullable Spool spool;

    Candidates(Measure measure, Context context) {
        this.measure = measure;
        this.context = context;
        held = new CandidateIndex(measure);
    }

    /** @param batch the candidates' text, and then their further fields */
    void add(Batch batch) {
        long bytes = batch.byteSize()
                + (long) BYTES_PER_ENTRY * batch.size()
                + BYTES_PER_CHARACTER * batch.column(0).byteSize();
        if (context.reserveMemory(bytes)) {
            held.add(batch);
            return;
        }
        if (spool == null) {
            spool = context.newSpool();
        }
        spool.add(batch);
        context.count("spooled candidates", batch.size());
    }

    /** A finished search for each text that is not null. The spool is read once for them all. */
    @Nullable
    Search[] search(@Nullable String[] texts) {
        if (answerBytes > CACHE_BYTES) {
            answers.clear();
            answerBytes = 0;
        }
        @Nullable Search[] found = new Search[texts.length];
        List<Search> open = new ArrayList<>();
        for (int row = 0; row < texts.length; row++) {
            String text = texts[row];
            Search search = text == null ? null : answers.get(text);
            if (text != null && search == null) {
                search = new Search(text, measure);
                answers.put(text, search);
                open.add(search);
            }
            found[row] = search;
        }
        offer(held, open);
        if (spool != null && !open.isEmpty()) {
            for (Batch batch : spool) {
                CandidateIndex part = new CandidateIndex(measure);
                part.add(batch);
                offer(part, open);
                open.forEach(Search::detach);
            }
        }
        for (Search search : open) {
            Candidate best = spool == null ? null : search.best();
            answerBytes += BYTES_PER_ENTRY
                    + (long) BYTES_PER_CHARACTER * search.word.length()
                    + (best == null
                            ? 0
                            : best.batch().byteSize()
                                    + (long) BYTES_PER_ENTRY
                                            * best.batch().schema().size());
        }
        return found;
    }

    private void offer(CandidateIndex index, List<Search> searches) {
        for (Search search : searches) {
            if (context.isCancelled()) {
                throw new CancellationException();
            }
            index.offerTo(search);
        }
    }
}
