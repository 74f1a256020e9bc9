package io.stagecoach.flink;

import static java.util.Objects.requireNonNull;

import io.stagecoach.runtime.cluster.Host;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.core.io.IOReadableWritable;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.runtime.execution.Environment;
import org.apache.flink.runtime.io.network.api.reader.MutableRecordReader;
import org.apache.flink.runtime.io.network.api.writer.RecordWriter;
import org.apache.flink.runtime.io.network.api.writer.RecordWriterBuilder;
import org.apache.flink.runtime.io.network.partition.consumer.IndexedInputGate;
import org.apache.flink.runtime.io.network.partition.consumer.UnionInputGate;
import org.apache.flink.runtime.jobgraph.tasks.AbstractInvokable;
import org.apache.flink.runtime.operators.coordination.CoordinationResponse;
import org.apache.flink.util.SerializedValue;
import org.jspecify.annotations.Nullable;

/** One task of a job. Its thread hands the frames that arrive to the runtime, whose own threads do the work. */
public final class FlinkTask extends AbstractInvokable {
    /** By the first address of the vertex that each leads to. */
    private final NavigableMap<Integer, RecordWriter<Frame>> writers = new TreeMap<>();

    private volatile Host.@Nullable Task task;

    public FlinkTask(Environment environment) {
        super(environment);
    }

    @Override
    public void invoke() throws Exception {
        Environment environment = getEnvironment();
        int address = getTaskConfiguration().get(JobGraphs.FIRST_ADDRESS) + getIndexInSubtaskGroup();
        for (int receiver : getTaskConfiguration().get(JobGraphs.RECEIVERS)) {
            RecordWriter<Frame> writer =
                    new RecordWriterBuilder<Frame>().setTimeout(0).build(environment.getWriter(writers.size()));
            writer.setMetricGroup(environment.getMetricGroup().getIOMetricGroup());
            writers.put(receiver, writer);
        }
        try (Courier courier = new Courier(address, this::visit, environment::failExternally);
                Host.Task own = Hosts.of(environment).newTask(address, courier, this::send)) {
            task = own;
            courier.open(own::deliver);
            receive(own);
            own.awaitLeave();
        } finally {
            writers.values().forEach(RecordWriter::close);
        }
    }

    private CompletableFuture<CoordinationResponse> visit(PostOffice.Visit visit) throws IOException {
        return getEnvironment()
                .getOperatorCoordinatorEventGateway()
                .sendRequestToCoordinator(PostOffice.ID, new SerializedValue<>(visit));
    }

    private void send(int address, ByteBuffer frame) throws IOException {
        Map.Entry<Integer, RecordWriter<Frame>> way = requireNonNull(writers.floorEntry(address));
        RecordWriter<Frame> writer = way.getValue();
        synchronized (writer) {
            writer.emit(new Frame(frame), address - way.getKey());
        }
    }

    /** Returns when every sender has left. */
    private void receive(Host.Task receiver) throws IOException, InterruptedException {
        IndexedInputGate[] gates = getEnvironment().getAllInputGates();
        if (gates.length == 0) {
            return;
        }
        MutableRecordReader<Frame> reader = new MutableRecordReader<>(
                gates.length == 1 ? gates[0] : new UnionInputGate(gates),
                getEnvironment().getTaskManagerInfo().getTmpDirectories());
        try {
            for (Frame frame = new Frame(ByteBuffer.allocate(0)); reader.next(frame); ) {
                receiver.receive(frame.bytes);
            }
        } finally {
            reader.clearBuffers();
        }
    }

    @Override
    public void cancel() {
        Optional.ofNullable(task).ifPresent(Host.Task::abandon);
    }

    /** Bytes behind their count. Reading uses the same array again. */
    @SuppressWarnings("ByteBufferBackingArray")
    private static final class Frame implements IOReadableWritable {
        ByteBuffer bytes;

        Frame(ByteBuffer bytes) {
            this.bytes = bytes;
        }

        @Override
        public void write(DataOutputView out) throws IOException {
            out.writeInt(bytes.remaining());
            out.write(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
        }

        @Override
        public void read(DataInputView in) throws IOException {
            int length = in.readInt();
            bytes = length > bytes.capacity() ? ByteBuffer.allocate(length) : bytes;
            in.readFully(bytes.array(), 0, length);
            bytes.clear().limit(length);
        }
    }
}
