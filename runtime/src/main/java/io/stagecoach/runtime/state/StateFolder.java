package io.stagecoach.runtime.state;

import io.stagecoach.api.StageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * One pipeline's part of the state folder. It lies beside those of the same pipeline and target at other addresses,
 * which may be other servers or other spellings.
 */
public record StateFolder(Path path) {
    public static StateFolder of(Path root, String key, String address) {
        return new StateFolder(root.resolve("pipelines").resolve(key).resolve(address));
    }

    /** The ledger as it is on disk now. Only the holder of the lock may change it. */
    public Ledger readLedger() {
        return new Ledger(ledgerFile());
    }

    /** Where the rows that some writers are to commit under a sequence number are kept until they have. */
    public Path journal(long sequence, String writer) {
        return journals().resolve(sequence + "-" + writer);
    }

    /** The parts for other addresses that are not known to lead elsewhere. */
    public List<StateFolder> neighbours() {
        return siblings(path).stream()
                .map(StateFolder::new)
                .filter(other -> !readLedger().isApartFrom(other.address())
                        && !other.readLedger().isApartFrom(address()))
                .toList();
    }

    /** This part; or, while it has no ledger, one for the same address that keeps a checkpoint of one of the writers. */
    public StateFolder orKeeperOf(List<String> writers) {
        if (Files.exists(ledgerFile())) {
            return this;
        }
        return siblings(path.resolveSibling("")).stream()
                .map(part -> new StateFolder(part.resolve(address())))
                .filter(other -> other.keepsAny(writers))
                .findFirst()
                .orElse(this);
    }

    private boolean keepsAny(List<String> writers) {
        try {
            Ledger ledger = readLedger();
            return writers.stream().anyMatch(ledger::isReliedOnBy);
        } catch (StageException e) {
            // A ledger that can't be read stops its own pipeline, and must not stop all the others.
            return false;
        }
    }

    private static List<Path> siblings(Path folder) {
        Path parent = folder.resolveSibling("");
        if (!Files.isDirectory(parent)) {
            return List.of();
        }
        try (Stream<Path> parts = Files.list(parent)) {
            return parts.filter(part -> !part.equals(folder)).sorted().toList();
        } catch (IOException e) {
            throw PrivateFiles.failure(parent, e);
        }
    }

    String address() {
        return String.valueOf(path.getFileName());
    }

    Path ledgerFile() {
        return path.resolve("ledger.json");
    }

    Path journals() {
        return path.resolve("journal");
    }
}
