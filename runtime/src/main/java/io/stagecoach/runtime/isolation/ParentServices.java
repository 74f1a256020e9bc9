package io.stagecoach.runtime.isolation;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.System.Logger.Level;
import java.util.Arrays;

/** Gives a child the logs of its own stages, and the standard streams. */
record ParentServices(Plan plan, InputStream input, OutputStream output) implements Protocol.Parent {
    private static final int READ_BYTES = 64 << 10;

    @Override
    public void log(Level level, String stage, String message) {
        Plan.Part speaker = plan.stages().get(0);
        for (Plan.Part part : plan.stages()) {
            speaker = part.node().id().equals(stage) ? part : speaker;
        }
        speaker.log().log(level, message);
    }

    @Override
    public byte[] read() throws IOException {
        byte[] bytes = new byte[READ_BYTES];
        return Arrays.copyOf(bytes, Math.max(0, input.read(bytes)));
    }

    @Override
    public void write(byte[] bytes) throws IOException {
        output.write(bytes);
    }

    @Override
    public void flush() throws IOException {
        output.flush();
    }
}
