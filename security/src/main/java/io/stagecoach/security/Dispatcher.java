package io.stagecoach.security;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.net.URL;
import java.nio.file.DirectoryStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * Where a hook in the JDK arrives. It finds out whose call it is, and runs its check if that is a library.
 *
 * <p>It returns its first operand, or a replacement if that is the result of the hooked method. An operand that the
 * {@link Check} does not list is null.
 */
final class Dispatcher implements BiFunction<Object, Object, Object> {
    private final Check check;
    private final Owners owners;
    private final FileChecks files;
    private final NetworkChecks network;

    private Dispatcher(Check check, Owners owners, FileChecks files, NetworkChecks network) {
        this.check = check;
        this.owners = owners;
        this.files = files;
        this.network = network;
    }

    /** One dispatcher for each check, by ordinal. */
    static Dispatcher[] forEveryCheck(Owners owners) {
        // Loading a class opens a file, so all that runs before a check is marked as running must be loaded by now.
        owners.scope();
        FileChecks files = new FileChecks(owners);
        NetworkChecks network = new NetworkChecks();
        Check[] checks = Check.values();
        Dispatcher[] dispatchers = new Dispatcher[checks.length];
        for (int i = 0; i < checks.length; i++) {
            dispatchers[i] = new Dispatcher(checks[i], owners, files, network);
        }
        return dispatchers;
    }

    @Override
    public Object apply(Object first, Object second) {
        // A thread that native code attaches runs its own constructor, and can do very little until that is over.
        if (first == Thread.currentThread() || isIrrelevant(first)) {
            return first;
        }
        Scope scope = owners.scope();
        if (scope.checking || (scope.subject == null && !owners.anyLibrary())) {
            return first;
        }
        scope.checking = true;
        try {
            Call call = CallFinder.find(owners, scope.subject);
            return call == null ? first : run(call, first, second);
        } finally {
            scope.checking = false;
        }
    }

    private boolean isIrrelevant(Object first) {
        return (check == Check.PROBE && !(Boolean) first) || (check == Check.OPEN_PACKAGE && !"sun.misc".equals(first));
    }

    @SuppressWarnings("unchecked") // Each hook passes the operands that its check documents.
    private Object run(Call call, Object first, Object second) {
        Object result = first;
        switch (check) {
            case READ -> files.read(call, first);
            case WRITE -> files.write(call, first, true);
            case OPEN_RANDOM_ACCESS -> files.openRandomAccess(call, first, (Integer) second);
            case OPEN_CHANNEL -> files.openChannel(call, first, (Set<?>) second);
            case DELETE -> files.delete(call, first);
            case CREATE_FOLDER -> files.createFolder(call, first);
            case CREATE_TEMPORARY -> files.createTemporary(call, first, second);
            case COPY -> files.copy(call, first, second);
            case MOVE -> files.move(call, first, second);
            case SYMBOLIC_LINK -> files.link(call, first, ((Path) first).resolveSibling((Path) second));
            case HARD_LINK -> files.link(call, first, second);
            case INSPECT -> files.inspect(call, first, !Boolean.FALSE.equals(second));
            case INSPECT_LINK -> files.inspect(call, first, false);
            case INSPECT_BOTH -> {
                files.inspect(call, first, true);
                files.inspect(call, second, true);
            }
            case WRITE_ATTRIBUTES -> files.write(call, first, (Boolean) second);
            case PROBE -> result = files.probe(call, second);
            case DIRECTORY_STREAM ->
                result = GuardedDirectoryStream.of((DirectoryStream<Path>) first, (Path) second, this);
            case CONNECT -> network.connect(call, (InetAddress) first, (Integer) second);
            case SEND -> network.send(call, (InetSocketAddress) first);
            case REUSE_CONNECTION -> network.reuseConnection(call, (URL) first);
            case BIND -> network.bind(call, (Integer) first);
            case LOOK_UP -> network.lookUp(call, (String) first);
            case LOOKED_UP -> network.remember((InetAddress[]) first, (String) second);
            case PROXY -> network.useProxies(call, (URI) first, (List<Proxy>) second);
            case PING -> network.ping(call, (InetAddress) first);
            case EXECUTE -> SystemChecks.execute(call, ((String[]) first)[0], (String) second);
            case END_PROCESS -> SystemChecks.endProcess(call, (ProcessHandle) first);
            case VARIABLE -> SystemChecks.readVariable(call, (String) second, (String) first);
            case ENVIRONMENT -> result = SystemChecks.grantedVariables(call, (Map<String, String>) first);
            case ENVIRONMENT_COPY -> SystemChecks.dropHiddenVariables(call, (Map<String, String>) first);
            case EXIT -> SystemChecks.exit(call, (Integer) first);
            case LOAD_NATIVE -> SystemChecks.loadNative(call, (Class<?>) first, (String) second);
            case OPEN_PACKAGE -> SystemChecks.useUnsafe(call, (Module) second);
            case FOREIGN_FUNCTION -> SystemChecks.callForeign(call, (Class<?>) first, (Class<?>) second);
            case SET_PROPERTY -> SystemChecks.setProperty(call, (String) first);
            case ADOPT -> owners.adopt(first, call);
        }
        return result;
    }

    /** The dispatcher of another check. */
    Dispatcher to(Check other) {
        return new Dispatcher(other, owners, files, network);
    }
}
