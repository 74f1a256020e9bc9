package io.stagecoach.stage.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stagecoach.api.Checkpoint;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lays out the files that a process leaves if it dies in the middle of its second commit, and recovers. */
class JournalTest {
    private static final String BEFORE = "[\n{\"a\":1}";
    private static final String CLOSING = "\n]\n";
    private static final String ADDITION = ",\n{\"a\":2}\n]\n";

    private Path file;
    private Path intent;
    private Journal journal;

    @BeforeEach
    void commitOnce(@TempDir Path folder) throws IOException {
        file = folder.resolve("out.json");
        intent = folder.resolve("6b.intent");
        journal = new Journal(file, folder, "k");
        journal.record(Commit.ofNothing(checkpoint(1), List.of()));
    }

    private static Checkpoint checkpoint(long sequence) {
        return new Checkpoint(sequence, false, new byte[] {7});
    }

    private long recover() throws IOException {
        long sequence = journal.recover().orElseThrow().sequence();
        assertThat(intent).doesNotExist();
        return sequence;
    }

    private void dieAppending(String closing, int written) throws IOException {
        Files.writeString(file, BEFORE + closing);
        Files.writeString(journal.temporary(), ADDITION);
        try (FileChannel channel = FileChannel.open(file, READ, WRITE);
                FileChannel addition = FileChannel.open(journal.temporary(), READ)) {
            Ending ending = new Ending(
                    BEFORE.length(), Bytes.anchor(channel, BEFORE.length()), closing.getBytes(UTF_8), new byte[0]);
            Files.write(
                    intent,
                    Commit.ofAddition(checkpoint(2), ending, addition, List.of())
                            .encode());
            channel.write(UTF_8.encode(ADDITION.substring(0, written)), BEFORE.length());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", CLOSING})
    void additionCutAtAnyByteIsUndone(String closing) throws IOException {
        for (int written = 0; written < ADDITION.length(); written++) {
            dieAppending(closing, written);
            assertThat(recover()).isEqualTo(1);
            assertThat(Files.readString(file)).isEqualTo(BEFORE + closing);
        }
    }

    @Test
    void wholeAdditionIsCommittedWhateverFollowsIt() throws IOException {
        dieAppending("", ADDITION.length());
        Files.writeString(file, "theirs", APPEND);
        assertThat(recover()).isEqualTo(2);
        assertThat(Files.readString(file)).isEqualTo(BEFORE + ADDITION + "theirs");
    }

    @Test
    void bytesThatSomeoneElseAddedAreNeverCutOff() throws IOException {
        dieAppending("", 0);
        Files.writeString(file, "theirs", APPEND);
        assertThat(recover()).isEqualTo(1);
        assertThat(Files.readString(file)).isEqualTo(BEFORE + "theirs");

        dieAppending("", 4);
        Files.writeString(file, "theirs", APPEND);
        assertThatThrownBy(journal::recover).hasMessageContaining("has been changed since");
        assertThat(Files.readString(file)).endsWith("theirs");
    }

    @Test
    void fileRotatedDuringACommitIsNotGuessedAt() throws IOException {
        dieAppending("", 4);
        Files.writeString(file, "another file of the same name");
        assertThatThrownBy(journal::recover).hasMessageContaining(intent.toString());
        assertThat(file).hasContent("another file of the same name");
    }

    @Test
    void renameCountsOnlyOnceItHasHappened() throws IOException {
        Files.writeString(file, "same");
        Files.writeString(journal.temporary(), "same");
        byte[] record;
        try (FileChannel channel = FileChannel.open(journal.temporary(), READ)) {
            record = Commit.ofWhole(checkpoint(2), Commit.Step.RENAMED, channel, List.of())
                    .encode();
        }
        Files.write(intent, record);
        assertThat(recover()).isEqualTo(1);

        Files.write(intent, record);
        Files.move(journal.temporary(), file, StandardCopyOption.ATOMIC_MOVE);
        assertThat(recover()).isEqualTo(2);

        Files.delete(file);
        assertThat(recover()).isEqualTo(2);
    }

    @Test
    void damagedRecordIsRefused() throws IOException {
        byte[] record = Commit.ofNothing(checkpoint(2), List.of("a")).encode();
        record[8]++;
        Files.write(intent, record);
        assertThatThrownBy(journal::recover).hasMessageContaining("damaged");
    }
}
