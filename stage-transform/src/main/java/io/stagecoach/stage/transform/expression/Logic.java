package io.stagecoach.stage.transform.expression;

import io.stagecoach.api.Type;
import io.stagecoach.stage.transform.columns.Faults;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Comparisons, SQL's three-valued logic, and the choices among values. */
record Logic(Typing typing) {
    static final String NAMES = "coalesce ifnull nvl nullif if greatest least";

    Node compare(String operator, Node left, Node right) {
        List<Node> operands = typing.comparable(List.of(left, right));
        Order order = new Order(operands.get(0).type());
        boolean differs = operator.equals("!=");
        int ifLess = differs || operator.contains("<") ? 1 : 0;
        int ifEqual = !differs && operator.contains("=") ? 1 : 0;
        int ifGreater = differs || operator.contains(">") ? 1 : 0;
        return Node.strict(Type.BOOLEAN, operands, (values, row, out, faults) -> {
            int sign = order.compare(values[0], values[1], row);
            out.addPacked(sign < 0 ? ifLess : sign == 0 ? ifEqual : ifGreater);
        });
    }

    Node not(Node operand) {
        return Node.strict(
                Type.BOOLEAN,
                List.of(typing.condition(operand)),
                (values, row, out, faults) -> out.addPacked(1 - values[0].packed(row)));
    }

    Node and(List<Node> operands) {
        return decidedBy(0, operands);
    }

    Node or(List<Node> operands) {
        return decidedBy(1, operands);
    }

    /** One operand with the deciding value settles the result, whatever faults the others have. */
    private Node decidedBy(int deciding, List<Node> operands) {
        return Node.rows(
                Type.BOOLEAN, operands.stream().map(typing::condition).toList(), (values, row, out, faults) -> {
                    boolean unknown = false;
                    for (Vector value : values) {
                        if (value.isNull(row)) {
                            unknown = true;
                        } else if (value.packed(row) == deciding) {
                            out.addPacked(deciding);
                            return;
                        }
                    }
                    if (unknown) {
                        out.addNull();
                        addFaults(values, row, faults);
                    } else {
                        out.addPacked(1 - deciding);
                    }
                });
    }

    Node isNull(Node operand) {
        return Node.rows(Type.BOOLEAN, List.of(operand), (values, row, out, faults) -> {
            if (addFaults(values, row, faults)) {
                out.addNull();
            } else {
                out.addPacked(values[0].isNull(row) ? 1 : 0);
            }
        });
    }

    Node isTrue(Node operand) {
        return coalesce(List.of(typing.condition(operand), Node.literal(false)));
    }

    Node isSame(Node left, Node right) {
        return coalesce(List.of(compare("=", left, right), and(List.of(isNull(left), isNull(right)))));
    }

    Node in(Node operand, List<Node> choices) {
        List<Node> all = typing.comparable(
                Stream.concat(Stream.of(operand), choices.stream()).toList());
        Node value = all.get(0);
        Set<Object> constants = new HashSet<>();
        List<Node> tests = new ArrayList<>();
        for (Node choice : all.subList(1, all.size())) {
            Vector constant = choice.constant();
            if (constant == null || constant.isNull(0) || choice.kind() == Type.Kind.BYTES) {
                tests.add(compare("=", value, choice));
            } else {
                constants.add(hashable(constant.get(0)));
            }
        }
        tests.add(Node.strict(
                Type.BOOLEAN,
                List.of(value),
                (values, row, out, faults) -> out.addPacked(constants.contains(hashable(values[0].get(row))) ? 1 : 0)));
        return tests.size() == 1 ? tests.get(0) : or(tests);
    }

    private static Object hashable(Object value) {
        if (value instanceof BigDecimal decimal) {
            return Decimals.bounded(decimal).stripTrailingZeros();
        }
        return value instanceof Double floating ? (Object) (floating + 0.0) : value;
    }

    /** The result of the first true condition; there is one more result than conditions, for when none is. */
    Node choose(List<Node> conditions, List<Node> results) {
        List<Node> all =
                new ArrayList<>(conditions.stream().map(typing::condition).toList());
        all.addAll(typing.alike(results));
        int count = conditions.size();
        return Node.rows(all.get(count).type(), all, (values, row, out, faults) -> {
            int index = 0;
            while (index < count && !values[index].isTrue(row) && values[index].fault(row) == null) {
                index++;
            }
            boolean failed = index < count && !values[index].isTrue(row);
            values[failed ? index : count + index].copy(row, out, faults);
        });
    }

    private Node coalesce(List<Node> operands) {
        List<Node> all = typing.alike(operands);
        return Node.rows(all.get(0).type(), all, (values, row, out, faults) -> {
            int index = 0;
            while (index < values.length - 1 && values[index].isNull(row) && values[index].fault(row) == null) {
                index++;
            }
            values[index].copy(row, out, faults);
        });
    }

    private Node extreme(List<Node> operands, int sign) {
        List<Node> all = typing.comparable(operands);
        Order order = new Order(all.get(0).type());
        return Node.rows(all.get(0).type(), all, (values, row, out, faults) -> {
            Vector best = values[0];
            for (Vector value : values) {
                if (best.isNull(row) || (!value.isNull(row) && sign * order.compare(value, best, row) > 0)) {
                    best = value;
                }
            }
            if (addFaults(values, row, faults)) {
                out.addNull();
            } else {
                best.copy(row, out, faults);
            }
        });
    }

    /** Passes on the arguments' faults, and tells whether there was one. */
    static boolean addFaults(Vector[] values, int row, Faults faults) {
        for (Vector value : values) {
            faults.add(row, value.fault(row));
        }
        return faults.get(row) != null;
    }

    @Nullable
    Node function(Call call) {
        return switch (call.name()) {
            case "coalesce" -> coalesce(call.takes(1, Integer.MAX_VALUE).arguments());
            case "ifnull", "nvl" -> coalesce(call.takes(2, 2).arguments());
            case "nullif" ->
                choose(
                        List.of(compare("=", call.takes(2, 2).get(0), call.get(1))),
                        List.of(Node.literal(null), call.get(0)));
            case "if" ->
                choose(List.of(call.takes(3, 3).get(0)), call.arguments().subList(1, 3));
            case "greatest" -> extreme(call.takes(1, Integer.MAX_VALUE).arguments(), 1);
            case "least" -> extreme(call.takes(1, Integer.MAX_VALUE).arguments(), -1);
            default -> null;
        };
    }
}
