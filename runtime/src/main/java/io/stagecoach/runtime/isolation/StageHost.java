package io.stagecoach.runtime.isolation;

import io.stagecoach.runtime.library.Library;
import io.stagecoach.runtime.library.Sandbox;
import io.stagecoach.runtime.log.JdkLogging;
import io.stagecoach.runtime.log.PrintedLines;
import io.stagecoach.runtime.log.Secrets;
import io.stagecoach.runtime.log.StageLog;
import io.stagecoach.security.Grants;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Loads the library in the child, and makes the instances of its stages. */
final class StageHost implements Protocol.Child {
    /** The share of the heap that stages may fill with rows. */
    private static final int BUDGET_DIVISOR = 3;

    private final Peer peer;
    private final Protocol.Parent parent;
    private final Map<String, Hosted> stages = new ConcurrentHashMap<>();

    /**
     * What the instances of one stage share.
     *
     * @param memoryLeft the budget of the whole child
     */
    record Hosted(
            Protocol.Setup setup,
            Protocol.StageSetup own,
            Library library,
            Sandbox sandbox,
            System.Logger log,
            PrintedLines printed,
            StandardStreams streams,
            AtomicLong memoryLeft) {}

    StageHost(Peer peer, Protocol.Parent parent) {
        this.peer = peer;
        this.parent = parent;
    }

    @Override
    public void start(Protocol.Setup setup) throws IOException {
        setup.properties().forEach(System::setProperty);
        Library library = Library.inChild(
                setup.library(),
                setup.origin(),
                setup.folder(),
                Grants.decode(setup.grants()),
                ChildMain.guard(),
                setup.drivers());
        PrintedLines printed = new PrintedLines(logOf("", setup));
        System.setOut(printed.printer());
        if (setup.threshold().getSeverity() < Level.INFO.getSeverity()) {
            JdkLogging.showDebugMessages();
        }
        System.setErr(System.out);
        StandardStreams streams = new StandardStreams(parent);
        AtomicLong memory = new AtomicLong(Runtime.getRuntime().maxMemory() / BUDGET_DIVISOR);
        for (Map.Entry<String, Protocol.StageSetup> stage : setup.stages().entrySet()) {
            String id = stage.getKey();
            Sandbox sandbox = library.sandbox(
                    id, setup.run(), Grants.decode(stage.getValue().grants()));
            sandbox.begin(logOf(id, setup), setup.audit());
            stages.put(
                    id,
                    new Hosted(setup, stage.getValue(), library, sandbox, logOf(id, setup), printed, streams, memory));
        }
    }

    @Override
    public boolean endAudit() {
        boolean lacking = false;
        for (Hosted stage : stages.values()) {
            lacking |= stage.sandbox().end();
        }
        return lacking;
    }

    /** The parent masks the secrets, of which the child knows only its own. */
    private System.Logger logOf(String stage, Protocol.Setup setup) {
        return new StageLog(parent::log, setup.threshold(), new Secrets(), stage);
    }

    @Override
    public List<String> create(int scope, String stage) throws Exception {
        HostedInstance instance = new HostedInstance(peer, scope, Objects.requireNonNull(stages.get(stage)));
        peer.scopes.put(scope, instance);
        return instance.construct().stream().map(Class::getSimpleName).toList();
    }
}
