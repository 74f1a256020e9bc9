package io.stagecoach.security;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** The grants that one stage's calls have lacked, and what an audit makes of such a call. */
final class Lacks {
    private static final int MOST_LINES = 1000;

    volatile boolean audit;
    volatile Consumer<String> onDenial = line -> {};
    private final Map<String, Lack> byLine = new LinkedHashMap<>();
    private final Set<Path> created = new HashSet<>();
    private volatile long count;
    private volatile String latest = "";

    private record Lack(Access access, String call, boolean denied) {}

    long count() {
        return count;
    }

    String latest() {
        return latest;
    }

    /** Returns whether the call may go on. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // Only readers do without the lock.
    synchronized boolean note(Identity stage, String call, Access access) {
        boolean passes = audit && !Confinement.applies() && passes(stage.grants().bounds, access);
        if (audit && byLine.size() < MOST_LINES) {
            Lack earlier = byLine.get(access.policyLine());
            if (earlier == null || !passes || onlyLeadsOn(earlier.access())) {
                byLine.put(access.policyLine(), new Lack(access, call, !passes));
            }
        }
        if (!passes) {
            latest = stage.denial(call, access);
            count++;
            onDenial.accept(access.policyLine());
        }
        return passes;
    }

    private boolean passes(Bounds bounds, Access access) {
        if (!bounds.isWithinLimit(access)) {
            return false;
        }
        if (access instanceof FileAccess file) {
            return bounds.protectionOf(file) == null
                    && !file.actions().contains(FileAction.EXECUTE)
                    && (!FileAction.anyChanges(file.actions()) || isNew(file.path()));
        }
        return !(access instanceof NamedAccess named)
                || (named.kind() == NamedAccess.Kind.RUNTIME && named.name().startsWith("getenv."));
    }

    /** Whether the file was not there before the audit. */
    private boolean isNew(Path file) {
        if (Files.notExists(file, LinkOption.NOFOLLOW_LINKS)) {
            created.add(file);
        }
        return created.contains(file);
    }

    synchronized Optional<String> describe(Identity stage) {
        List<String> lines = new ArrayList<>();
        byLine.forEach((line, lack) -> {
            if (!isImplied(lack.access())) {
                lines.add(line + " // " + lack.call() + (lack.denied() ? ", denied even in an audit" : ""));
            }
        });
        if (lines.isEmpty()) {
            return Optional.empty();
        }
        String amount = lines.size() == 1 ? "1 grant" : lines.size() + " grants";
        return Optional.of(stage.describe() + " lacks " + amount + (byLine.size() < MOST_LINES ? ".\n" : " or more.\n")
                + stage.grants().bounds.advice(stage.grants().blockHeader, lines));
    }

    /** Whether the line of a later step, such as connecting after a look-up, allows this one too. */
    private boolean isImplied(Access step) {
        if (!onlyLeadsOn(step)) {
            return false;
        }
        for (Lack other : byLine.values()) {
            if (step instanceof FileAccess file
                    && other.access() instanceof FileAccess later
                    && later.path().startsWith(file.path())
                    && !onlyLeadsOn(later)) {
                return true;
            }
            if (step instanceof SocketAccess lookUp
                    && other.access() instanceof SocketAccess later
                    && later.host().equals(lookUp.host())
                    && later.action() == SocketAccess.Action.CONNECT) {
                return true;
            }
        }
        return false;
    }

    private static boolean onlyLeadsOn(Access access) {
        return (access instanceof FileAccess file && file.actions().equals(List.of(FileAction.INSPECT)))
                || (access instanceof SocketAccess socket && socket.action() == SocketAccess.Action.RESOLVE);
    }
}
