package io.stagecoach.stage.script;

import io.stagecoach.api.StageException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A script's named values, as a checkpoint holds them. Only plain data is read back, never an arbitrary class. */
public final class StoredState {
    private static final ObjectInputFilter PLAIN_DATA = ObjectInputFilter.Config.createFilter(
            "java.lang.*;java.math.*;java.time.*;java.util.*;java.util.regex.*;java.text.*;java.util.concurrent.atomic.*;sun.util.calendar.*;"
                    + "io.stagecoach.stage.script.**;!*");

    private StoredState() {}

    public static byte[] write(int version, Map<String, @Nullable Object> values) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new PlainOutput(bytes)) {
            out.writeInt(version);
            out.writeObject(new LinkedHashMap<>(values));
        } catch (NotSerializableException e) {
            throw refusal("it holds a " + e.getMessage());
        } catch (StackOverflowError e) {
            throw refusal("it is nested too deeply");
        }
        return bytes.toByteArray();
    }

    @SuppressWarnings({"unchecked", "BanSerializableRead"})
    public static Map<String, @Nullable Object> read(int version, byte[] state) throws IOException {
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(state))) {
            in.setObjectInputFilter(PLAIN_DATA);
            if (in.readInt() != version) {
                throw new StageException(
                        "script-state", "the script's state was saved by another version of Stagecoach");
            }
            return (Map<String, @Nullable Object>) in.readObject();
        } catch (ClassNotFoundException e) {
            throw new IOException(e);
        }
    }

    /** @param reason what about the state can't be stored */
    public static StageException refusal(String reason) {
        return new StageException(
                "script-state",
                "this run commits as it goes, and the script's state can't be saved" + " with a commit: " + reason
                        + ". Keep only plain data from row to row.");
    }

    /** Refuses what could not be read back. */
    private static final class PlainOutput extends ObjectOutputStream {
        private static final Pattern ALLOWED = Pattern.compile(
                "\\[*(?:[A-Z]|L?(?:java\\.(?:lang|math|time|text|util(?:\\.regex|\\.concurrent\\.atomic)?)|sun\\.util\\.calendar|"
                        + "io\\.stagecoach\\.stage\\.script[a-z.]*)\\.[^.]+)");

        PlainOutput(ByteArrayOutputStream bytes) throws IOException {
            super(bytes);
            enableReplaceObject(true);
        }

        /** Groovy's interpolated strings are stored as their text. */
        @Override
        protected Object replaceObject(Object value) {
            return value instanceof CharSequence
                            && !value.getClass().getPackageName().startsWith("java.")
                    ? value.toString()
                    : value;
        }

        @Override
        protected void annotateClass(Class<?> type) throws IOException {
            if (!ALLOWED.matcher(type.getName()).matches()) {
                throw new NotSerializableException(type.getName());
            }
        }
    }
}
