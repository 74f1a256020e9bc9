package io.stagecoach.jdbc.source;

import io.stagecoach.api.Offset;
import io.stagecoach.api.StageException;
import io.stagecoach.jdbc.source.Slice.Range;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/**
 * How far an incremental read has come. As an offset, it is the cursor's values under their columns' names, and the
 * rest as one value that a user need not give.
 */
final class Progress {
    private static final String REST = "(window)";
    private static final int VERSION = 2;

    /** The point up to which every range has had its first reading. */
    List<String> reached;
    /** In the cursor's order, after that of the NULLs. */
    final List<Stretch> stretches = new ArrayList<>();
    /** The columns in whose order the first unread stretch was begun, and the point that it has come to. */
    List<String> resumeColumns = List.of();

    List<String> resumePoint = List.of();

    private final Cursor cursor;

    private Progress(Cursor cursor, List<String> reached) {
        this.cursor = cursor;
        this.reached = reached;
    }

    static Progress of(Offset offset, Cursor cursor) {
        List<String> point = cursor.order.pointOf(offset);
        Progress progress = new Progress(cursor, point.isEmpty() ? cursor.start() : point);
        String rest = offset.getText(REST, "");
        try (DataInputStream in =
                new DataInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(rest)))) {
            if (!rest.isEmpty()) {
                progress.read(in);
            }
        } catch (IOException | IllegalArgumentException e) {
            throw new StageException(
                    "bad-offset", "the offset's " + REST + " can't be read. `state set` sets a new offset.", e);
        }
        if (cursor.isNullable() && progress.stretches.stream().noneMatch(stretch -> stretch.range.nulls())) {
            progress.stretches.add(0, new Stretch(Range.NULLS, new Delivered(cursor)));
        }
        return progress;
    }

    private void read(DataInput in) throws IOException {
        int version = in.readByte();
        if (version < 1 || version > VERSION) {
            throw new IOException("it is of another version");
        }
        resumeColumns = Stretch.readTexts(in);
        resumePoint = Stretch.readTexts(in);
        for (int left = in.readInt(); left > 0; left--) {
            stretches.add(Stretch.read(in, cursor, version));
        }
    }

    Offset toOffset() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            out.writeByte(VERSION);
            Stretch.writeTexts(out, resumeColumns);
            Stretch.writeTexts(out, resumePoint);
            out.writeInt(stretches.size());
            for (Stretch stretch : stretches) {
                stretch.write(out);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Offset offset = cursor.order.offsetOf(reached);
        return stretches.isEmpty()
                ? offset
                : offset.with(REST, Base64.getEncoder().encodeToString(bytes.toByteArray()));
    }

    Optional<Stretch> firstUnread() {
        return stretches.stream()
                .filter(stretch -> stretch.state == Stretch.State.UNREAD)
                .findFirst();
    }

    /** Whether new rows can come to the stretch however much time passes. */
    boolean isEndless(Stretch stretch) {
        return stretch.range.nulls()
                || (cursor.isCoarse() && stretch.range.upTo().equals(reached));
    }

    /** Records the end of a stretch's first reading. */
    void finish(Stretch stretch) {
        resumeColumns = List.of();
        resumePoint = List.of();
        reached = stretch.range.nulls() ? reached : stretch.range.upTo();
        stretch.state = stretch.isBulk() ? Stretch.State.WAITING : Stretch.State.RECENT;
    }

    /** Drops the stretches that no row can come to any more, and joins neighbours, so that few are left. */
    void tidy(Duration window, Instant now) {
        long above = 0;
        for (int index = stretches.size() - 1; index >= 0; index--) {
            Stretch stretch = stretches.get(index);
            stretch.latest =
                    stretch.latest && above < Stretch.LATEST_ROWS && cursor.mayLieAhead(stretch.range.upTo(), now);
            above += stretch.delivered.count();
        }
        stretches.removeIf(stretch -> stretch.state == Stretch.State.WAITING && stretch.blockers.isEmpty());
        for (int index = 1; index < stretches.size(); index++) {
            if (!isEndless(stretches.get(index)) && stretches.get(index - 1).absorb(stretches.get(index), window)) {
                stretches.remove(index--);
            }
        }
    }

    /** Keeps only what is known of the rows with NULLs, which have no place before or after a new offset. */
    void forgetRanges() {
        if (firstUnread().filter(stretch -> stretch.range.nulls()).isEmpty()) {
            resumeColumns = List.of();
            resumePoint = List.of();
        }
        stretches.removeIf(stretch -> !stretch.range.nulls());
    }
}
