package io.stagecoach.stage.transform.expression;

import io.stagecoach.api.Conversion;
import io.stagecoach.api.Type;
import io.stagecoach.stage.transform.columns.Cast;
import io.stagecoach.stage.transform.columns.Fault;
import io.stagecoach.stage.transform.columns.Faults;
import io.stagecoach.stage.transform.columns.TypeNames;
import java.util.List;

/** Decides which types meet, and converts nodes to them. A mismatch is an {@link IllegalArgumentException}. */
record Typing(Conversion conversion) {
    Node cast(Node node, Type type) {
        return node.type().equals(type) ? node : cast(node, new Cast(type, null));
    }

    Node cast(Node node, Cast cast) {
        if (cast.format() == null && !Cast.isPossible(node.type(), cast.type())) {
            throw new IllegalArgumentException(node.type() + " can't be cast to " + cast.type());
        }
        Node result = convert(node, cast);
        Vector given = node.constant();
        Fault fault = result.constant() == null ? null : result.constant().fault(0);
        if (fault != null && given != null && given.fault(0) == null) {
            throw new IllegalArgumentException(fault.message());
        }
        return result;
    }

    /** Gives NULL where a cast would fail. */
    Node tryCast(Node node, Type type) {
        Cast cast = new Cast(type, null);
        return Node.of(
                type,
                List.of(node),
                (values, size) -> Vector.of(
                        cast.apply(values[0].column(), null, conversion, new Faults(size)), values[0].faults()));
    }

    private Node convert(Node node, Cast cast) {
        return Node.of(cast.type(), List.of(node), (values, size) -> {
            Faults faults = new Faults(size);
            for (int row = 0; !values[0].faults().isEmpty() && row < size; row++) {
                faults.add(row, values[0].fault(row));
            }
            return Vector.of(cast.apply(values[0].column(), node.field(), conversion, faults), faults);
        });
    }

    Node text(Node node) {
        return node.kind() == Type.Kind.TEXT ? node : cast(node, Type.TEXT);
    }

    Node condition(Node node) {
        boolean madeText = node.kind() == Type.Kind.TEXT && node.field() == null && node.constant() == null;
        require(node, node.kind() == Type.Kind.BOOLEAN || (node.isPliable() && !madeText), "a condition");
        return cast(node, Type.BOOLEAN);
    }

    Node integer(Node node) {
        return cast(number(node), Type.BIGINT);
    }

    /** A bigint, a decimal or a double. */
    Node number(Node node) {
        if (node.isPliable()) {
            return cast(node, node.isUntypedNull() ? Type.BIGINT : Type.DECIMAL);
        }
        require(node, TypeNames.isNumber(node.type()), "a number");
        return cast(node, widened(node.type()));
    }

    /** A timestamp on the pipeline's clocks. */
    Node timestamp(Node node) {
        require(node, TypeNames.hasDate(node.type()) || node.isPliable(), "a date or timestamp");
        return cast(node, Type.TIMESTAMP);
    }

    /** The nodes in one type, for comparing them. */
    List<Node> comparable(List<Node> nodes) {
        Type type = common(nodes, true);
        if (type.kind() == Type.Kind.LIST || type.kind() == Type.Kind.JSON) {
            throw new IllegalArgumentException("values of " + type + " can't be compared; cast them to text");
        }
        return castAll(nodes, type);
    }

    /** The nodes in one type, as the results of one choice. */
    List<Node> alike(List<Node> nodes) {
        boolean varying = nodes.stream().anyMatch(node -> node.kind() == Type.Kind.ANY && !node.isUntypedNull());
        return castAll(nodes, varying ? Type.ANY : common(nodes, false));
    }

    private List<Node> castAll(List<Node> nodes, Type type) {
        return nodes.stream().map(node -> cast(node, type)).toList();
    }

    private Type common(List<Node> nodes, boolean comparing) {
        Type type = nodes.stream()
                .filter(node -> !node.isPliable())
                .map(node -> widened(node.type()))
                .reduce(Typing::wider)
                .orElse(null);
        if (type == null) {
            return nodes.stream().allMatch(node -> node.kind() == Type.Kind.ANY) ? Type.ANY : Type.TEXT;
        }
        // Text may hold a fraction or a time of day that the other side's type lacks.
        Type roomy =
                type.equals(Type.BIGINT) ? Type.DECIMAL : comparing && type.equals(Type.DATE) ? Type.TIMESTAMP : type;
        return nodes.stream().allMatch(node -> !node.isPliable() || fits(node, type)) ? type : roomy;
    }

    private boolean fits(Node node, Type type) {
        Vector constant = node.constant() == null
                ? null
                : convert(node, new Cast(type, null)).constant();
        return constant != null && constant.fault(0) == null;
    }

    private static Type widened(Type type) {
        if (TypeNames.isFloating(type)) {
            return Type.DOUBLE;
        }
        return type.kind() == Type.Kind.INTEGER ? Type.BIGINT : type.kind() == Type.Kind.DECIMAL ? Type.DECIMAL : type;
    }

    private static Type wider(Type first, Type second) {
        for (List<Type> ladder : List.of(
                List.of(Type.BIGINT, Type.DECIMAL, Type.DOUBLE),
                List.of(Type.DATE, Type.TIMESTAMP, Type.TIMESTAMP_TZ))) {
            if (ladder.contains(first) && ladder.contains(second)) {
                return ladder.get(Math.max(ladder.indexOf(first), ladder.indexOf(second)));
            }
        }
        if (!first.equals(second)) {
            throw new IllegalArgumentException(first + " and " + second + " don't go together");
        }
        return first;
    }

    private static void require(Node node, boolean suits, String wanted) {
        if (!suits) {
            String what = node.field() == null ? "this" : "the field \"" + node.field() + '"';
            throw new IllegalArgumentException(wanted + " is needed, but " + what + " is " + node.type());
        }
    }
}
