package io.stagecoach.stage.transform.relational.group;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.stage.transform.relational.Rejections;
import io.stagecoach.stage.transform.relational.key.KeyBytes;
import io.stagecoach.stage.transform.relational.spill.Backlog;
import io.stagecoach.stage.transform.relational.spill.Blocks;
import io.stagecoach.stage.transform.relational.spill.Keyed;
import io.stagecoach.stage.transform.relational.spill.Picks;
import io.stagecoach.stage.transform.relational.spill.Room;
import io.stagecoach.stage.transform.relational.spill.Shelf;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Aggregates rows that come in the order of their keys, a few groups at a time. */
final class SortedGroups {
    private final Plan plan;
    private final Room room;
    private final Consumer<Batch> out;
    private final List<Aggregate> totals;
    private final List<Aggregate> running;
    private final Backlog rows;
    private Groups groups;

    SortedGroups(Plan plan, Room room, Consumer<Batch> out) {
        this.plan = plan;
        this.room = room;
        this.out = out;
        this.totals = plan.aggregates().stream()
                .filter(aggregate -> !aggregate.cumulative())
                .toList();
        this.running = plan.aggregates().stream().filter(Aggregate::cumulative).toList();
        this.rows = new Backlog(room);
        this.groups = new Groups(totals, room);
    }

    void run(Blocks blocks) {
        KeyBytes earlier = null;
        for (Keyed block = blocks.next(); block != null; block = blocks.next()) {
            KeyBytes keys = block.keys();
            int continuing = 0;
            while (earlier != null && continuing < keys.size() && keys.same(continuing, earlier, earlier.size() - 1)) {
                continuing++;
            }
            if (continuing > 0) {
                add(block.keep(IntStream.range(0, continuing).toArray()));
            }
            if (continuing < keys.size()) {
                flush();
                add(block.keep(IntStream.range(continuing, keys.size()).toArray()));
            }
            earlier = keys;
        }
        flush();
    }

    private void add(Keyed block) {
        groups.add(block.keys(), read(totals, block.rows()));
        if (plan.allRows()) {
            rows.add(block.pack());
        }
    }

    private List<Column> read(List<Aggregate> aggregates, Batch batch) {
        return Groups.read(aggregates, batch, new Rejections(batch, room.context()));
    }

    private void flush() {
        if (plan.allRows()) {
            appendToRows();
        } else {
            groups.drain(plan.key(), out);
        }
        groups = new Groups(totals, room);
    }

    private void appendToRows() {
        Shelf results = new Shelf();
        int[] batchOf = new int[groups.table().size()];
        int[] rowOf = new int[batchOf.length];
        int[] listed = {0};
        groups.drain(List.of(), batch -> {
            int number = results.add(batch);
            for (int row = 0; row < batch.size(); row++) {
                batchOf[listed[0]] = number;
                rowOf[listed[0]++] = row;
            }
        });
        Groups soFar = new Groups(running, room);
        Picks picks = new Picks(results, Batch.FULL_BYTES);
        rows.drain(packed -> {
            Keyed block = Keyed.unpack(packed);
            int[] numbers = groups.table().find(block.keys());
            for (int row = 0; row < numbers.length; row++) {
                picks.add(batchOf[numbers[row]], rowOf[numbers[row]]);
                if (picks.isHeavy() || row == numbers.length - 1) {
                    Keyed part = block.keep(
                            IntStream.rangeClosed(row + 1 - picks.size(), row).toArray());
                    append(part.rows(), picks.take(), soFar.addRunning(part.keys(), read(running, part.rows())));
                }
            }
        });
    }

    private void append(Batch batch, Batch ofGroups, List<Column> ofRows) {
        List<Column> added = new ArrayList<>();
        Iterator<Column> total = ofGroups.columns().iterator();
        Iterator<Column> soFar = ofRows.iterator();
        plan.aggregates().forEach(aggregate -> added.add(aggregate.cumulative() ? soFar.next() : total.next()));
        List<Column> columns = new ArrayList<>(batch.columns());
        columns.addAll(added);
        out.accept(batch.withColumns(Plan.after(batch.schema(), Groups.fields(plan.aggregates(), added)), columns));
    }
}
