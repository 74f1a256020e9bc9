package io.stagecoach.stage.transform.expression;

import io.stagecoach.api.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A use of a function, whose name is in lower case. */
record Call(String name, List<Node> arguments, Typing typing) {
    Node get(int index) {
        return arguments.get(index);
    }

    int size() {
        return arguments.size();
    }

    /** This call, if it has so many arguments. */
    Call takes(int least, int most) {
        if (size() < least || size() > most) {
            String range = least == most ? "" : most == Integer.MAX_VALUE ? " or more" : " to " + most;
            throw new IllegalArgumentException(
                    name + " takes " + least + range + (most == 1 ? " argument" : " arguments") + ", not " + size());
        }
        return this;
    }

    /**
     * A strict function of the converted arguments.
     *
     * @param signature a letter for each: text, integer, double, or s for timestamp; in upper case if it is optional
     */
    Node of(Type result, String signature, Function<Object[], @Nullable Object> function) {
        takes((int) signature.chars().filter(Character::isLowerCase).count(), signature.length());
        List<Node> converted = new ArrayList<>();
        for (Node argument : arguments) {
            converted.add(
                    switch (Character.toLowerCase(signature.charAt(converted.size()))) {
                        case 't' -> typing.text(argument);
                        case 'i' -> typing.integer(argument);
                        case 'd' -> typing.cast(typing.number(argument), Type.DOUBLE);
                        default -> typing.timestamp(argument);
                    });
        }
        return Node.call(result, converted, function);
    }
}
