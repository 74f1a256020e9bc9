package io.stagecoach.stage.transform.relational.join;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Keys;
import io.stagecoach.api.Schema;
import io.stagecoach.stage.transform.columns.NamedField;
import io.stagecoach.stage.transform.relational.Names;
import io.stagecoach.stage.transform.relational.Union;
import io.stagecoach.stage.transform.relational.WholeInput;
import io.stagecoach.stage.transform.relational.spill.Allowance;
import io.stagecoach.stage.transform.relational.spill.Backlog;
import io.stagecoach.stage.transform.relational.spill.Keyed;
import io.stagecoach.stage.transform.relational.spill.Picks;
import io.stagecoach.stage.transform.relational.spill.Room;
import io.stagecoach.stage.transform.relational.spill.Sequence;
import io.stagecoach.stage.transform.relational.spill.Sorter;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Matches a stage's two inputs. If the side input fits in memory, rows are matched as they come. Otherwise both inputs
 * are sorted, and matched at the end.
 */
final class Matching {
    private final Keys names;
    private final Rules rules;
    private final Results results;
    private final Room room;
    private final KeyPairs keys;
    private final List<NamedField> ownKeys;
    private final Backlog loaded;
    private final Allowance index;
    private final Sorter sortedMain;
    private final Sorter sortedSide;
    private final Union mainSeen = new Union();
    private final Union sideSeen = new Union();
    private @Nullable HashMatch inMemory;
    private @Nullable Sequence sequence;
    private Consumer<Batch> out = batch -> {};
    private boolean started;
    private boolean holdsMain;

    Matching(Keys names, boolean nullsMatch, Rules rules, Results results, Room room) {
        this.names = names;
        this.rules = rules;
        this.results = results;
        this.room = room;
        keys = new KeyPairs(names, nullsMatch, room.context());
        ownKeys = names.own().stream().map(name -> new NamedField(name, "keys")).toList();
        loaded = new Backlog(room);
        index = new Allowance(room);
        sortedMain = new Sorter(room);
        sortedSide = new Sorter(room);
    }

    /** Has the output follow the main input's order even if that takes another sort. Results must keep its fields. */
    Matching inOrder() {
        sequence = new Sequence(room);
        return this;
    }

    /** The fields that the main input has had so far. */
    Schema mainSeen() {
        return mainSeen.schema();
    }

    Schema sideSeen() {
        return sideSeen.schema();
    }

    /** Whether it remembers more than the side input. */
    boolean waitsForEnd() {
        return rules.keepsSide() || holdsMain;
    }

    void load(Batch side) {
        WholeInput.requireRows(side, Names.SIDE);
        sideSeen.add(side);
        keys.noteSide(side);
        loaded.add(side);
    }

    void process(Batch batch, BatchMaker maker) {
        out = maker::add;
        mainSeen.add(batch);
        ownKeys.forEach(key -> key.expectIn(batch, room.context()));
        start(batch);
        Keyed block = keys.ofMain(batch);
        if (inMemory != null) {
            inMemory.match(block);
        } else {
            sortedMain.add(sequence == null ? block : new Keyed(sequence.number(block.rows()), block.keys()));
        }
    }

    private void start(Batch first) {
        if (started) {
            return;
        }
        started = true;
        names.other().forEach(name -> Names.require(sideSeen.schema(), name, Names.SIDE, "keys"));
        keys.settle(first);
        inMemory = HashMatch.of(loaded, index, rules, keys, results, batch -> out.accept(batch));
        if (inMemory == null) {
            index.set(0);
            loaded.drain(side -> sortedSide.add(new Keyed(side, keys.ofSide(side))));
            sortedSide.spill();
            holdsMain = true;
        }
    }

    void finish(BatchMaker maker) {
        out = maker::add;
        if (rules.keepsSide()) {
            // A target without transactions must not get every side row as unmatched.
            names.own().forEach(name -> Names.require(mainSeen.schema(), name, Names.MAIN, "keys"));
        }
        if (!started) {
            if (rules.keepsSide()) {
                loaded.drain(side -> out.accept(results.unmatched(side)));
            }
        } else if (inMemory != null) {
            inMemory.finish();
        } else {
            merge();
        }
        inMemory = null;
        loaded.close();
        index.set(0);
    }

    private void merge() {
        Pairs pairs = new Pairs(
                new Picks(Batch.FULL_BYTES),
                new Picks(Batch.FULL_BYTES),
                results,
                sequence == null ? out : sequence::add);
        new MergeMatch(sortedMain.sorted(), sortedSide.sorted(), rules, keys, pairs, room).run();
        sortedMain.close();
        sortedSide.close();
        if (sequence != null) {
            sequence.drain(out);
        }
    }
}
