package io.stagecoach.assembly;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Random input for the fault test, and what applying it exactly once leaves in the table and among the errors. */
final class FaultRows {
    private final Random random;
    private final Map<Integer, String> table = new HashMap<>();
    private final List<Integer> ids = new ArrayList<>();
    private final List<String> errors = new ArrayList<>();
    private int count;

    /** @param mark tells this row from every other, and {@link FaultyNetwork} whether the table takes it */
    record Line(String operation, int id, String amount, String mark) {
        String fields() {
            return id + "," + amount + "," + mark;
        }
    }

    FaultRows(Random random) {
        this.random = random;
    }

    /** More rows. One in 25 holds no number, and one in 100 a number that the table's CHECK refuses. */
    List<Line> next(int rows, boolean changes) {
        List<Line> lines = new ArrayList<>();
        while (lines.size() < rows) {
            lines.add(next(changes && !ids.isEmpty() ? "IIUUD".charAt(random.nextInt(5)) : 'I'));
        }
        return lines;
    }

    private Line next(char operation) {
        int number = ++count;
        // Recent rows are changed most, so that a key's changes meet in one commit as well as across two.
        int place = ids.size() - 1 - (ids.isEmpty() ? 0 : random.nextInt(1 + random.nextInt(ids.size())));
        int id = operation == 'I' ? number : ids.get(place);
        int luck = operation == 'D' ? 99 : random.nextInt(100);
        String amount = luck == 0 ? "-" + number : luck < 5 ? "none" : Integer.toString(number);
        Line line = new Line(String.valueOf(operation), id, amount, (luck < 5 ? "poor-" : "good-") + number + ";");
        if (luck < 5) {
            errors.add(line.fields() + "," + (luck == 0 ? "refused" : "bad-value"));
        } else if (operation == 'D') {
            table.remove(ids.remove(place));
        } else if (table.put(id, line.fields()) == null) {
            ids.add(id);
        }
        return line;
    }

    List<String> table() {
        return List.copyOf(table.values());
    }

    /** Each error row's fields and code. */
    List<String> errors() {
        return List.copyOf(errors);
    }
}
