package io.stagecoach.jdbc.source;

import io.stagecoach.jdbc.source.Slice.Range;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** A range of the cursor that is yet to be read, or in which a transaction may yet commit rows. */
final class Stretch {
    enum State {
        /** Its first reading has not ended. */
        UNREAD,
        /** It is read again and again, until the window has passed. */
        RECENT,
        /** It is read again only when one of its blockers has ended. */
        WAITING
    }

    /** How many rows may be dated ahead unnoticed, and hide no others. */
    static final int LATEST_ROWS = 256;

    Range range;
    State state = State.UNREAD;
    /** Whether it lay beyond the window from the start. Without blockers, it is watched only while that is cheap. */
    boolean distant;
    /**
     * Whether it holds the latest few rows of a clock without a zone. They may be dated ahead by less than zones differ,
     * and the rows to come then fall among them or just below.
     */
    boolean latest;

    /** When its oldest and its newest part were found, in milliseconds; for rows dated ahead, when they are due. */
    long firstSeen;

    long lastSeen;
    /** The transactions that were open when it was found, and were last seen to be. */
    final Set<String> blockers = new TreeSet<>();
    /** Those of them that have to end before it is first read. */
    final Set<String> awaited = new TreeSet<>();

    Delivered delivered;

    Stretch(Range range, Delivered delivered) {
        this.range = range;
        this.delivered = delivered;
    }

    /** Starts its window anew, unless that starts later already. */
    void seenAt(long millis, Collection<String> open) {
        lastSeen = Math.max(lastSeen, millis);
        firstSeen = lastSeen;
        blockers.addAll(open);
    }

    /** Whether it is distant and has too many rows to read at every poll. */
    boolean isBulk() {
        return distant && delivered.count() > Tally.MOST_RUNS;
    }

    /** Takes in the stretch that follows it, if the two will be done with at about the same time. */
    boolean absorb(Stretch next, Duration window) {
        boolean alike = state == next.state
                && latest == next.latest
                && (latest
                        ? state == State.RECENT && delivered.count() + next.delivered.count() <= LATEST_ROWS
                        : state == State.WAITING
                                || (state == State.RECENT && next.lastSeen - firstSeen < window.toMillis() / 3));
        if (!alike || range.nulls() || !range.upTo().equals(next.range.after())) {
            return false;
        }
        range = new Range(range.after(), next.range.upTo(), false);
        distant = false;
        lastSeen = Math.max(lastSeen, next.lastSeen);
        blockers.addAll(next.blockers);
        delivered.add(next.delivered);
        return true;
    }

    void write(DataOutput out) throws IOException {
        writeTexts(out, range.after());
        writeTexts(out, range.upTo());
        out.writeBoolean(range.nulls());
        delivered.write(out);
        out.writeUTF(state.name());
        out.writeBoolean(distant);
        out.writeLong(firstSeen);
        out.writeLong(lastSeen);
        writeTexts(out, blockers);
        writeTexts(out, awaited);
        out.writeBoolean(latest);
    }

    static Stretch read(DataInput in, Cursor cursor, int version) throws IOException {
        Stretch stretch =
                new Stretch(new Range(readTexts(in), readTexts(in), in.readBoolean()), Delivered.read(in, cursor));
        stretch.state = State.valueOf(in.readUTF());
        stretch.distant = in.readBoolean();
        stretch.firstSeen = in.readLong();
        stretch.lastSeen = in.readLong();
        stretch.blockers.addAll(readTexts(in));
        stretch.awaited.addAll(readTexts(in));
        stretch.latest = version > 1 && in.readBoolean();
        return stretch;
    }

    static void writeTexts(DataOutput out, Collection<String> texts) throws IOException {
        out.writeInt(texts.size());
        for (String text : texts) {
            out.writeUTF(text);
        }
    }

    static List<String> readTexts(DataInput in) throws IOException {
        List<String> texts = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            texts.add(in.readUTF());
        }
        return texts;
    }
}
