package io.stagecoach.stage.transform.relational;

import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import io.stagecoach.stage.transform.columns.NearNames;
import java.util.Collection;
import java.util.Set;
import java.util.TreeSet;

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
                            "field-missing",
                            input + " has no field \"" + name + "\"." + NearNames.hint(name, schema.names()))
                    .atOption(option);
        }
        return schema.field(index);
    }

    /** A set of names in which letter case makes no difference, as in most databases. */
    public static Set<String> setOf(Collection<String> names) {
        Set<String> set = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        set.addAll(names);
        return set;
    }
}
