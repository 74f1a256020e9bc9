package io.stagecoach.stage.transform.datax;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.api.Context;
import io.stagecoach.api.Range;
import io.stagecoach.api.Spelling;
import io.stagecoach.api.Stage;
import io.stagecoach.stage.transform.text.TextFunctions;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Replaces a field with the digest of its text, as DataX's dx_digest does. NULL counts as empty text. */
@Stage(name = "dx-digest")
public final class DxDigest extends TextChange {
    /**
     * @param columnIndex the field's place, from 0
     * @param algorithm the kind of digest
     * @param upperCase whether its hexadecimal digits are capitals
     * @param text how a time or bytes in the field become text
     */
    public record Config(@Range(min = 0) int columnIndex, Algorithm algorithm, boolean upperCase, Spelling text) {}

    /** A kind of digest. */
    public enum Algorithm {
        MD5,
        SHA1
    }

    private final Config config;

    public DxDigest(Config config, Context context) {
        super(config.columnIndex(), config.text(), context);
        this.config = config;
    }

    @Override
    @Nullable
    String change(@Nullable String text) {
        String digest = TextFunctions.digest(
                config.algorithm().name(), Objects.requireNonNullElse(text, "").getBytes(UTF_8));
        return config.upperCase() ? TextFunctions.upper(digest) : digest;
    }
}
