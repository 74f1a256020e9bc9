package io.stagecoach.security;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * An immutable set of rights. Links in a path are resolved when the right is added.
 *
 * <p>Rights that stem from a stage's options are kept apart: they hold only within the policy's limit, and never open a
 * protected file.
 */
public final class Grants {
    /** The resource in which a library asks for permissions. A request by itself grants nothing. */
    public static final String REQUEST = "META-INF/stagecoach/permissions.policy";

    private static final Grants NONE = new Grants(List.of(), List.of(), Bounds.none(), "grant");

    final List<Grant> given;
    final List<Grant> fromOptions;
    final Bounds bounds;
    final String blockHeader;

    /**
     * A file, or a folder with what is in it, to which some right applies. It need not exist.
     *
     * @param writable whether the right includes changing something there
     */
    public record Place(Path path, boolean writable) {}

    /** What a stage does with a path in its options. */
    public enum Use {
        /** Reads the file, everything in the folder, or what the pattern matches. */
        READ,
        /** Reads, writes and deletes there, and keeps temporary files beside it. */
        WRITE,
        /** Keeps a database in the files that have this name and a suffix. */
        DATABASE
    }

    /** @param blockHeader tells an operator where a missing line belongs */
    Grants(List<Grant> given, List<Grant> fromOptions, Bounds bounds, String blockHeader) {
        this.given = List.copyOf(given);
        this.fromOptions = List.copyOf(fromOptions);
        this.bounds = bounds;
        this.blockHeader = blockHeader;
    }

    /** No rights. */
    public static Grants none() {
        return NONE;
    }

    /**
     * Reads a library's {@link #REQUEST}: {@code grant} blocks without a codebase.
     *
     * @param source what messages call the text
     * @param properties values for <code>${name}</code>, such as those of {@link Policy#properties}
     * @throws PolicyException if the text holds a mistake
     */
    public static Grants parseRequest(String source, String text, Map<String, String> properties) {
        List<Grant> asked = new PolicyParser(new PolicyTokenizer(source, text), properties).request();
        return new Grants(asked, List.of(), new Bounds(source, null), "grant");
    }

    /** Restores what {@link #encode} wrote, in any process on this machine. */
    public static Grants decode(byte[] bytes) throws IOException {
        return GrantsFormat.read(bytes);
    }

    /** These rights, with the policy's limit and the files that it protects at this moment. */
    public byte[] encode() {
        return GrantsFormat.write(this);
    }

    /** These rights, and reading a file or everything in a folder. */
    public Grants withReadable(Path path) {
        return with(List.of(new FileGrant(RealPaths.of(path), Reach.DESCENDANTS, Set.of(FileAction.READ))), List.of());
    }

    /** These rights, and reading, writing and deleting everything in a folder, which need not exist yet. */
    public Grants withWritable(Path folder) {
        return with(List.of(new FileGrant(RealPaths.of(folder), Reach.DESCENDANTS, FileAction.CHANGING)), List.of());
    }

    /** These rights, and the use of a path or pattern that is written in a stage's options. */
    public Grants withOptionPath(Path path, Use use) {
        return with(List.of(), OptionPaths.grants(path, use));
    }

    /**
     * These rights, and connecting to an address that is written in a stage's options.
     *
     * @param host a name or an address, without brackets
     * @param port negative for any
     */
    public Grants withOptionAddress(String host, int port) {
        return with(List.of(), host.contains("*") ? List.of() : List.of(SocketGrant.toConnect(host, port)));
    }

    /**
     * These rights, and listening on an address that is written in a stage's options.
     *
     * @param address a host, for any free port; or a host with a port or a range of them. Other text grants nothing
     */
    public Grants withOptionListener(String address) {
        boolean hasPorts = address.lastIndexOf(':') > address.lastIndexOf(']');
        try {
            Grant grant = SocketGrant.parse(hasPorts ? address : address + ":0", Set.of(SocketAccess.Action.LISTEN));
            return address.contains("*") ? this : with(List.of(), List.of(grant));
        } catch (IllegalArgumentException malformed) {
            return this;
        }
    }

    /** These rights and the other's, under this set's policy. */
    public Grants plus(Grants other) {
        return with(other.given, other.fromOptions);
    }

    Grants with(List<Grant> moreGiven, List<Grant> moreFromOptions) {
        return new Grants(joined(given, moreGiven), joined(fromOptions, moreFromOptions), bounds, blockHeader);
    }

    private static List<Grant> joined(List<Grant> first, List<Grant> second) {
        List<Grant> all = new ArrayList<>(first);
        all.addAll(second);
        return all;
    }

    /** A {@code permission ...;} line for each right, with properties expanded and links resolved. */
    public List<String> policyLines() {
        return joined(given, fromOptions).stream()
                .map(Grant::policyLine)
                .distinct()
                .toList();
    }

    /** Where these rights apply. A pattern, and a file with temporary ones beside it, count as their folder. */
    public List<Place> places() {
        Set<Place> places = new LinkedHashSet<>();
        for (Grant grant : joined(given, fromOptions)) {
            if (grant instanceof FileGrant file && !file.actions().equals(Set.of(FileAction.INSPECT))) {
                places.add(new Place(file.path(), FileAction.anyChanges(file.actions())));
            } else if (grant instanceof PatternGrant pattern) {
                places.add(new Place(pattern.folder(), FileAction.anyChanges(pattern.actions())));
            } else if (grant instanceof AllGrant) {
                places.add(new Place(Path.of("/"), true));
            }
        }
        return List.copyOf(places);
    }

    /** Why a holder of these rights could not use a path although its options name it, and what to do about that. */
    public Optional<String> refusalOf(Path option, Use use) {
        Grants granted = withOptionPath(option, use);
        FileAccess access = OptionPaths.firstAccess(option, use);
        if (granted.allows(access)) {
            return Optional.empty();
        }
        String line = OptionPaths.policyLine(option, use, bounds.protectionOf(access) == null);
        return Optional.of("may not " + access.describe() + ".\n" + granted.advice(access, line));
    }

    boolean allows(Access access) {
        if (access instanceof FileAccess file && bounds.protectionOf(file) != null) {
            return bounds.isOpenedBy(given, file) || (isSearched(file) && bounds.isWithinLimit(file));
        }
        return Grant.anyAllows(given, access) || (Grant.anyAllows(fromOptions, access) && bounds.isWithinLimit(access));
    }

    /** The search for a pattern passes through protected folders, and learns the names in them. */
    private boolean isSearched(FileAccess access) {
        for (Grant grant : fromOptions) {
            if (grant instanceof PatternGrant pattern && pattern.lists(access)) {
                return true;
            }
        }
        return false;
    }

    /** Tells an operator how to allow an access that was denied. */
    String advice(Access access, String policyLine) {
        String protection = access instanceof FileAccess file ? bounds.protectionOf(file) : null;
        if (protection != null) {
            return "  That touches " + protection + ", which only a grant that names it opens.\n"
                    + bounds.advice(blockHeader, List.of(policyLine));
        }
        return Grant.anyAllows(fromOptions, access)
                ? bounds.adviceOnLimit(policyLine)
                : bounds.advice(blockHeader, List.of(policyLine));
    }
}
