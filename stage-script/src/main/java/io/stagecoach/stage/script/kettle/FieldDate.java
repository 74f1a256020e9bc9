package io.stagecoach.stage.script.kettle;

import io.stagecoach.api.Type;
import io.stagecoach.stage.script.Moments;
import java.time.ZoneId;
import java.time.temporal.Temporal;
import java.util.Date;
import org.jspecify.annotations.Nullable;

/** A date or time as the class that scripts expect. It remembers its field's value, which may have more digits. */
@SuppressWarnings("JavaUtilDate")
final class FieldDate extends Date {
    private static final long serialVersionUID = 1;

    @SuppressWarnings("serial")
    private final Temporal value;

    private final ZoneId zone;

    FieldDate(Temporal value, ZoneId zone) {
        super(Moments.toMilliseconds(value, zone));
        this.value = value;
        this.zone = zone;
    }

    /** The value for a field. */
    static @Nullable Object toField(@Nullable Object given, Type.Kind like, ZoneId zone) {
        if (given instanceof FieldDate date && date.getTime() == Moments.toMilliseconds(date.value, date.zone)) {
            return date.value;
        }
        return given instanceof Date date ? Moments.ofMilliseconds(date.getTime(), like, zone) : given;
    }
}
