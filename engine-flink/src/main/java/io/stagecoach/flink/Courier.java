package io.stagecoach.flink;

import io.stagecoach.runtime.cluster.Post;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.runtime.operators.coordination.CoordinationResponse;
import org.apache.flink.streaming.api.operators.collect.CollectCoordinationResponse;

/** Takes one address's messages to the {@link PostOffice} and fetches those for it, in parcels. It never tries twice. */
final class Courier implements Post, AutoCloseable {
    private static final int HEADER_BYTES = Integer.BYTES + 1;

    private final int address;
    private final Office office;
    private final Consumer<Throwable> onFailure;
    private final BlockingQueue<PostOffice.Parcel> outgoing = new LinkedBlockingQueue<>();
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private volatile boolean closed;

    /** The way to the post office. */
    interface Office {
        CompletableFuture<CoordinationResponse> visit(PostOffice.Visit visit) throws IOException;
    }

    private interface Round {
        void make() throws Exception;
    }

    Courier(int address, Office office, Consumer<Throwable> onFailure) {
        this.address = address;
        this.office = office;
        this.onFailure = onFailure;
    }

    static Thread start(String name, Runnable work) {
        Thread thread = new Thread(work, "stagecoach-flink-" + name);
        thread.setDaemon(true);
        thread.setContextClassLoader(Courier.class.getClassLoader());
        thread.start();
        return thread;
    }

    /** A parcel has its sender, whether it is a message's last, and some of the message. */
    @Override
    public synchronized void send(int to, byte[] message) {
        for (int start = 0; start < message.length && !closed; start += PostOffice.FULL_BYTES) {
            int length = Math.min(PostOffice.FULL_BYTES, message.length - start);
            byte[] parcel = new byte[Integer.BYTES + HEADER_BYTES + length];
            ByteBuffer.wrap(parcel)
                    .putInt(HEADER_BYTES + length)
                    .putInt(address)
                    .put((byte) (start + length == message.length ? 1 : 0))
                    .put(message, start, length);
            outgoing.add(new PostOffice.Parcel(to, parcel));
        }
    }

    /** Starts to carry messages both ways. */
    void open(Consumer<byte[]> receiver) {
        Map<Integer, ByteArrayOutputStream> begun = new HashMap<>();
        repeat("send", this::handIn);
        repeat("fetch", () -> fetch(begun, receiver));
    }

    private void repeat(String name, Round round) {
        threads.add(start(name, () -> {
            try {
                while (!closed) {
                    round.make();
                }
            } catch (Exception | Error e) {
                if (!closed) {
                    onFailure.accept(e);
                }
            }
        }));
    }

    private void handIn() throws Exception {
        List<PostOffice.Parcel> parcels = new ArrayList<>(List.of(outgoing.take()));
        long bytes = parcels.get(0).bytes().length;
        while (bytes < PostOffice.FULL_BYTES && !outgoing.isEmpty()) {
            parcels.add(outgoing.remove());
            bytes += parcels.get(parcels.size() - 1).bytes().length;
        }
        Flink.await(office.visit(new PostOffice.Visit(address, parcels)));
    }

    private void fetch(Map<Integer, ByteArrayOutputStream> begun, Consumer<byte[]> receiver) throws Exception {
        CollectCoordinationResponse answer =
                (CollectCoordinationResponse) Flink.await(office.visit(new PostOffice.Visit(address, List.of())));
        for (byte[] parcel : answer.getResults(BytePrimitiveArraySerializer.INSTANCE)) {
            ByteBuffer header = ByteBuffer.wrap(parcel);
            int sender = header.getInt();
            ByteArrayOutputStream message = begun.computeIfAbsent(sender, none -> new ByteArrayOutputStream());
            message.write(parcel, HEADER_BYTES, parcel.length - HEADER_BYTES);
            if (header.get() != 0) {
                begun.remove(sender);
                receiver.accept(message.toByteArray());
            }
        }
    }

    @Override
    public void close() {
        closed = true;
        threads.forEach(Thread::interrupt);
    }
}
