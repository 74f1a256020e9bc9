package io.stagecoach.stage.transform.relational;

import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Checks the field names that options give, and finds free ones. */
public final class Names {
    public static final String MAIN = "the input";
    public static final String SIDE = "the input `with`";

    private Names() {}

    /**
     * The named field; one of any type if the schema is not known.
     *
     * @param input {@link #MAIN} or {@link #SIDE}
     */
    public static Field require(Schema schema, String name, String input, String option) {
        if (!schema.isKnown()) {
            return Field.of(name, Type.ANY);
        }
        int index = schema.indexOf(name);
        if (index < 0) {
            throw new StageException(
                            "field-missing", input + " has no field \"" + name + "\"." + offer(name, schema.names()))
                    .atOption(option);
        }
        return schema.field(index);
    }

    /** A sentence, after a space, that offers the nearest name or else lists them all. */
    public static String offer(String typed, Collection<String> names) {
        LevenshteinDistance near = new LevenshteinDistance(Math.max(2, typed.length() / 3));
        Function<String, Integer> distance =
                name -> near.apply(typed.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
        return names.stream()
                .filter(name -> distance.apply(name) >= 0)
                .min(Comparator.comparing(distance))
                .map(name -> " Did you mean \"" + name + "\"?")
                .orElse(" The choices are " + String.join(", ", names) + ".");
    }

    /** A set of names in which letter case makes no difference, as in most databases. */
    public static Set<String> setOf(Collection<String> names) {
        Set<String> set = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        set.addAll(names);
        return set;
    }
}
