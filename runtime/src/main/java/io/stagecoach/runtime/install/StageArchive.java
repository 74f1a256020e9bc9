package io.stagecoach.runtime.install;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import io.stagecoach.runtime.log.FileFailures;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.jspecify.annotations.Nullable;

/** Unpacks a {@code .tar.gz} that holds one library's folder, with nothing in it but folders and plain files. */
public final class StageArchive {
    static final Pattern ID = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,63}");
    public static final long MAX_BYTES = 1L << 30;
    public static final int MAX_ENTRIES = 10_000;

    private static final int MAX_DEPTH = 32;
    private static final int MAX_NAME_BYTES = 255;
    private static final int MAX_HEADER_BYTES = 1 << 16;
    private static final int MAX_PADDING_BYTES = 1 << 20;
    private static final int BUFFER_BYTES = 1 << 16;
    private static final int OWNER_MAY_EXECUTE = 0b001_000_000;

    private final Path archive;
    private final Path into;
    private final Set<List<String>> folders = new HashSet<>();
    private final Set<List<String>> files = new HashSet<>();
    private final byte[] buffer = new byte[BUFFER_BYTES];
    private @Nullable String id;
    private long bytes;

    private StageArchive(Path archive, Path into) {
        this.archive = archive;
        this.into = into;
    }

    /**
     * Unpacks an archive into an empty folder, and returns the library's id.
     *
     * @throws InstallException if the archive is at fault; part of it may have been unpacked
     * @throws IOException if the folder can't be written
     */
    public static String unpack(Path archive, Path into) throws IOException {
        return new StageArchive(archive, into).unpack();
    }

    static InstallException refusal(Path archive, String reason) {
        return new InstallException(archive + " is refused: " + reason);
    }

    private String unpack() throws IOException {
        try (InputStream file = open();
                RationedInput input = new RationedInput(reading(() -> new GZIPInputStream(file, BUFFER_BYTES)));
                TarArchiveInputStream tar = new TarArchiveInputStream(input, UTF_8.name())) {
            long endOfEntries = 0;
            for (int entries = 1; ; entries++) {
                input.allow(MAX_HEADER_BYTES);
                TarArchiveEntry entry = reading(tar::getNextEntry);
                if (entry == null) {
                    break;
                }
                check(entry, entries);
                input.allow(entry.getSize());
                extract(entry, tar);
                endOfEntries = input.position();
            }
            // The checksum comes last, and a tar that was cut between two entries only lacks its closing blocks.
            input.allow(MAX_PADDING_BYTES);
            reading(() -> input.transferTo(OutputStream.nullOutputStream()));
            if (input.position() - endOfEntries < 2L * TarConstants.DEFAULT_RCDSIZE) {
                throw refusal(archive, "it is cut short.");
            }
        }
        if (id == null) {
            throw refusal(archive, "it is empty.");
        }
        return id;
    }

    private InputStream open() {
        try {
            return Files.newInputStream(archive);
        } catch (IOException e) {
            throw new InstallException("Can't read " + archive + ": " + FileFailures.reason(e) + ".");
        }
    }

    private void check(TarArchiveEntry entry, int entries) {
        if (!entry.isCheckSumOK()) {
            throw refusal(archive, "it is damaged, or is not a .tar.gz (a header's checksum is wrong).");
        } else if (entry.isSymbolicLink() || entry.isLink()) {
            throw refusal(entry, "is a link");
        } else if (!isPlain(entry)) {
            throw refusal(entry, "is a device or some other special file");
        } else if (entries > MAX_ENTRIES) {
            throw tooManyEntries();
        } else if (entry.getSize() > MAX_BYTES - bytes) {
            throw refusal(archive, "it unpacks to more than the limit of " + (MAX_BYTES >> 30) + " GiB.");
        }
        bytes += entry.getSize();
    }

    private static boolean isPlain(TarArchiveEntry entry) {
        return switch (entry.getLinkFlag()) {
            case TarConstants.LF_NORMAL, TarConstants.LF_OLDNORM, TarConstants.LF_DIR -> !entry.isSparse();
            default -> false;
        };
    }

    private void extract(TarArchiveEntry entry, InputStream content) throws IOException {
        List<String> names = namesOf(entry);
        // The tar of macOS adds a "._" file for each file that has attributes.
        if (names.isEmpty() || names.get(names.size() - 1).startsWith("._")) {
            reading(() -> content.transferTo(OutputStream.nullOutputStream()));
            return;
        }
        requireInLibrary(entry, names);
        for (int depth = 1; depth <= names.size() - (entry.isDirectory() ? 0 : 1); depth++) {
            List<String> folder = names.subList(0, depth);
            if (!folders.contains(folder)) {
                Files.createDirectory(claim(entry, folder, folders));
            }
        }
        if (!entry.isDirectory()) {
            Path file = claim(entry, names, files);
            write(content, file);
            if ((entry.getMode() & OWNER_MAY_EXECUTE) != 0) {
                file.toFile().setExecutable(true, false);
            }
        }
    }

    private List<String> namesOf(TarArchiveEntry entry) {
        List<String> names = new ArrayList<>(List.of(entry.getName().split("/", -1)));
        names.removeAll(List.of("", "."));
        if (entry.getName().startsWith("/") || names.contains("..")) {
            throw refusal(entry, "leads outside the library's folder");
        } else if (names.size() > MAX_DEPTH) {
            throw refusal(entry, "is more than " + MAX_DEPTH + " folders deep");
        }
        for (String name : names) {
            if (name.getBytes(UTF_8).length > MAX_NAME_BYTES
                    || name.chars().anyMatch(unit -> unit == '\\' || Character.isISOControl(unit))) {
                throw refusal(entry, "is not a usable file name");
            }
        }
        return names;
    }

    private void requireInLibrary(TarArchiveEntry entry, List<String> names) {
        String top = names.get(0);
        if ((names.size() == 1 && !entry.isDirectory()) || (id != null && !id.equals(top))) {
            throw refusal(entry, "is outside the library's folder. An archive holds one folder, as <id>/lib/*.jar");
        } else if (!ID.matcher(top).matches()) {
            throw refusal(
                    archive,
                    "\"" + top + "\" is not a library's id. Use up to 64 letters, digits, dots, hyphens and"
                            + " underscores, starting with a letter or digit.");
        }
        id = top;
    }

    private Path claim(TarArchiveEntry entry, List<String> names, Set<List<String>> kind) {
        if (files.contains(names) || folders.contains(names)) {
            throw refusal(entry, "clashes with an earlier entry");
        } else if (files.size() + folders.size() == MAX_ENTRIES) {
            throw tooManyEntries();
        }
        kind.add(names);
        return into.resolve(String.join("/", names));
    }

    private void write(InputStream content, Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file, CREATE_NEW, WRITE)) {
            OutputStream out = Channels.newOutputStream(channel);
            for (int count = next(content); count >= 0; count = next(content)) {
                out.write(buffer, 0, count);
            }
            channel.force(true);
        }
    }

    private int next(InputStream content) {
        return reading(() -> content.read(buffer));
    }

    private interface Reading<T extends @Nullable Object> {
        T read() throws IOException;
    }

    /** Blames a failure on the archive, and not on the installation. */
    private <T extends @Nullable Object> T reading(Reading<T> reading) {
        try {
            return reading.read();
        } catch (EOFException e) {
            throw refusal(archive, "it is cut short.");
        } catch (IOException e) {
            throw refusal(archive, "it is damaged, or is not a .tar.gz (" + e.getMessage() + ").");
        }
    }

    private InstallException tooManyEntries() {
        return refusal(archive, "it holds more than the limit of " + MAX_ENTRIES + " files and folders.");
    }

    private InstallException refusal(TarArchiveEntry entry, String problem) {
        return refusal(archive, "\"" + entry.getName() + "\" " + problem + ".");
    }
}
