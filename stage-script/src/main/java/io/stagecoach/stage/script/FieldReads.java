package io.stagecoach.stage.script;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Context;
import io.stagecoach.api.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The fields that a script's text names when it reads {@code row}, where a misspelt one would pass for NULL. */
public final class FieldReads {
    private static final Set<String> GETTERS =
            Set.of("get", "getString", "getDecimal", "getLong", "getDouble", "getBoolean", "isNull");

    private final List<Read> reads = new ArrayList<>();
    private final Set<String> optional = new HashSet<>();
    private Schema seen = Schema.UNKNOWN;

    private record Read(String field, int line, int column) {}

    /** Notes a call of one of the row's methods, whose first argument is a literal. */
    public void add(String method, String field, int line, int column) {
        if (method.equals("has")) {
            optional.add(field);
        } else if (GETTERS.contains(method) && !ScriptText.holdsPlaceholder(field)) {
            reads.add(new Read(field, line, column));
        }
    }

    /** Refuses a field that the input is known to lack, unless the script asks whether the row has it. */
    void requireIn(Schema input, ScriptText text) {
        for (Read read : reads) {
            if (input.isKnown() && input.indexOf(read.field()) < 0 && !optional.contains(read.field())) {
                throw text.refusal(
                        read.line(),
                        read.column(),
                        "the input has no field \"" + read.field() + "\". Its fields are " + input.names()
                                + ". If only some inputs have it, test row.has(\"" + read.field() + "\") first.");
            }
        }
    }

    /** Where the fields were not known beforehand, has the run fail if no row has one. */
    void expectIn(Batch batch, Context context) {
        if (!batch.schema().equals(seen)) {
            seen = batch.schema();
            reads.stream()
                    .filter(read -> !optional.contains(read.field()))
                    .forEach(read -> context.expectField(read.field(), ScriptText.SCRIPT, seen));
        }
    }
}
