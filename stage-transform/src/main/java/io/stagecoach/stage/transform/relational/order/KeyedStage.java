package io.stagecoach.stage.transform.relational.order;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.DividingProcessor;
import io.stagecoach.api.Inputs;
import io.stagecoach.stage.transform.relational.Names;
import io.stagecoach.stage.transform.relational.Union;
import io.stagecoach.stage.transform.relational.key.KeyBytes;
import io.stagecoach.stage.transform.relational.key.KeyPart;
import java.util.ArrayList;
import java.util.List;

/** What the stages that go by the keys of one whole input do alike. */
abstract class KeyedStage implements DividingProcessor {
    final List<String> fields = new ArrayList<>();
    final List<KeyPart> parts = new ArrayList<>();
    final Union seen = new Union();

    final KeyBytes keysOf(Batch batch) {
        return KeyPart.encode(parts, fields, batch);
    }

    @Override
    public void finish(BatchMaker out) {
        fields.forEach(field -> Names.require(seen.schema(), field, Names.MAIN, "keys"));
    }

    @Override
    public final boolean waitsForEnd() {
        return true;
    }

    @Override
    public final boolean canDivide(Inputs inputs) {
        return inputs.main().schema().isKnown();
    }

    /** Rows with equal keys go to one part, which keeps them in their order. */
    @Override
    public final byte[] divide(Batch batch, boolean side, int count) {
        return keysOf(batch).parts(count);
    }
}
