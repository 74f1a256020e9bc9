package io.stagecoach.stage.script.javascript;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.NativeArray;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.typedarrays.NativeUint8Array;

/** A value that was just read from a field, with all that it held then, to tell whether a script has edited it. */
final class Snapshot {
    private static final Object[] NO_IDS = {};

    private final @Nullable Object value;
    private final @Nullable Object content;
    private final Object[] ids;
    private final Snapshot[] members;

    Snapshot(@Nullable Object value) {
        this.value = value;
        content = contentOf(value);
        ids = idsOf(value);
        members = new Snapshot[ids.length];
        if (value instanceof Scriptable object) {
            Arrays.setAll(members, index -> new Snapshot(Values.get(object, ids[index])));
        }
    }

    /** Whether this is still the value, and nothing inside it has changed. */
    boolean matches(@Nullable Object now) {
        if (!Objects.equals(value, now)) {
            return false;
        }
        if (now instanceof Scriptable object) {
            if (!Objects.equals(content, contentOf(object)) || !Arrays.equals(ids, idsOf(object))) {
                return false;
            }
            for (int index = 0; index < ids.length; index++) {
                if (!members[index].matches(Values.get(object, ids[index]))) {
                    return false;
                }
            }
        }
        return true;
    }

    /** What an object holds apart from its members. */
    private static @Nullable Object contentOf(@Nullable Object value) {
        if (value instanceof NativeUint8Array bytes) {
            return ByteBuffer.wrap(Values.copyOf(bytes));
        } else if (value instanceof NativeArray array) {
            return array.getLength();
        } else if (value instanceof Scriptable object && object.getClassName().equals("Date")) {
            return ScriptRuntime.toNumber(object);
        }
        return null;
    }

    private static Object[] idsOf(@Nullable Object value) {
        return value instanceof Scriptable object && !(value instanceof NativeUint8Array) ? object.getIds() : NO_IDS;
    }
}
