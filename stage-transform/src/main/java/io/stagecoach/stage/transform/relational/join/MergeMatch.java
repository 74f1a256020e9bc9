package io.stagecoach.stage.transform.relational.join;

import io.stagecoach.api.Batch;
import io.stagecoach.stage.transform.relational.Columns;
import io.stagecoach.stage.transform.relational.key.KeyBytes;
import io.stagecoach.stage.transform.relational.spill.Backlog;
import io.stagecoach.stage.transform.relational.spill.Blocks;
import io.stagecoach.stage.transform.relational.spill.Cursor;
import io.stagecoach.stage.transform.relational.spill.Room;
import java.util.stream.IntStream;

/** Matches two inputs that have been sorted by their keys. */
final class MergeMatch {
    private final Cursor main;
    private final Cursor side;
    private final Rules rules;
    private final KeyPairs keys;
    private final Pairs pairs;

    /** The side rows with the current key: these, and then a range of the batch in which they end. */
    private final Backlog earlier;

    private boolean hasEarlier;
    private Batch batch;
    private int from;
    private int to;

    MergeMatch(Blocks main, Blocks side, Rules rules, KeyPairs keys, Pairs pairs, Room room) {
        this.main = new Cursor(main);
        this.side = new Cursor(side);
        this.rules = rules;
        this.keys = keys;
        this.pairs = pairs;
        this.earlier = new Backlog(room);
        this.batch = this.side.batch();
    }

    void run() {
        while (main.hasRow() || (side.hasRow() && rules.keepsSide())) {
            step();
        }
        pairs.flushMatched();
        pairs.flushUnmatched();
    }

    private void step() {
        int order = main.hasRow() && side.hasRow() ? main.compareKey(side) : main.hasRow() ? -1 : 1;
        if (order == 0) {
            matchKey(side.keys(), side.row());
        } else if (order < 0) {
            if (rules.keepsMain()) {
                pairs.side.addMissing();
                pairs.add(main.batch(), main.row());
            }
            main.advance();
        } else {
            if (rules.keepsSide()) {
                pairs.unmatched.add(side.batch(), side.row());
                pairs.addedUnmatched();
            }
            side.advance();
        }
    }

    private void matchKey(KeyBytes block, int key) {
        startRange();
        for (side.advance(); side.isAt(block, key); side.advance()) {
            takeAnother();
        }
        for (; main.isAt(block, key); main.advance()) {
            if (hasEarlier) {
                earlier.forEach(rows -> pair(rows, 0, rows.size()));
            }
            pair(batch, from, to);
        }
        if (hasEarlier) {
            earlier.close();
            hasEarlier = false;
        }
    }

    private void startRange() {
        batch = side.batch();
        from = side.row();
        to = from + 1;
    }

    private void takeAnother() {
        switch (rules.take()) {
            case FIRST -> {}
            case LAST -> startRange();
            case ONLY -> throw keys.duplicate(main.batch().row(main.row()));
            case ALL -> {
                if (side.row() > 0) {
                    to++;
                } else {
                    earlier.add(Columns.keep(batch, IntStream.range(from, to).toArray()));
                    hasEarlier = true;
                    startRange();
                }
            }
        }
    }

    private void pair(Batch rows, int start, int end) {
        for (int row = start; row < end; row++) {
            pairs.side.add(rows, row);
            pairs.add(main.batch(), main.row());
        }
    }
}
