package io.stagecoach.server.secrets;

import io.stagecoach.runtime.document.DocumentException;
import io.stagecoach.runtime.document.Node;
import io.stagecoach.runtime.document.Position;
import io.stagecoach.server.pipelines.PipelineFolder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

/**
 * Lets a text that comes over the API use a variable, a file or a connection's password only as one of the folder's files
 * does already. Since no save adds a use, and no stage may write those files, every use there is the operator's.
 */
public final class Precedents {
    private final PipelineFolder folder;
    private final SecretOptions options;
    private final ReferenceScreen screen;
    private final BooleanSupplier limited;

    /** Those that a save has taken out, so that another can put them back. */
    private final Set<Uses.Use> removed = ConcurrentHashMap.newKeySet();

    /** @param limited whether the policy says what pipelines may name, in which case it alone decides */
    public Precedents(PipelineFolder folder, SecretOptions options, ReferenceScreen screen, BooleanSupplier limited) {
        this.folder = folder;
        this.options = options;
        this.screen = screen;
        this.limited = limited;
    }

    /** @throws DocumentException if the document has a use without precedent */
    public void admitTrial(Node document) {
        if (!limited.getAsBoolean()) {
            Uses present = usesIn(documents());
            Map<Uses.Use, Uses.Sighting> wanted = present.of(document);
            if (!wanted.isEmpty()) {
                require(wanted, present.ofAll().keySet());
            }
        }
    }

    /** @throws DocumentException if the document would give itself, or a pipeline that shares it, a use without precedent */
    public void admitSave(Path file, Node document) {
        if (limited.getAsBoolean()) {
            return;
        }
        Map<Path, Node> documents = documents();
        Set<Uses.Use> before = usesIn(documents).ofAll().keySet();
        documents.put(ReferenceScreen.real(file), document);
        Uses changed = usesIn(documents);
        require(changed.of(document), before);
        Map<Uses.Use, Uses.Sighting> after = changed.ofAll();
        after.replaceAll(
                (use, sighting) -> new Uses.Sighting("another pipeline's secret for this server", "", Position.NONE));
        require(after, before);
        before.removeAll(after.keySet());
        removed.addAll(before);
    }

    private Map<Path, Node> documents() {
        Map<Path, Node> documents = new HashMap<>();
        folder.files().forEach(file -> documents.put(ReferenceScreen.real(file.path()), file.document()));
        return documents;
    }

    private Uses usesIn(Map<Path, Node> documents) {
        return new Uses(documents, folder.path(), options, screen);
    }

    private void require(Map<Uses.Use, Uses.Sighting> wanted, Set<Uses.Use> known) {
        wanted.forEach((use, sighting) -> {
            if (!known.contains(use) && !removed.contains(use)) {
                throw new DocumentException(
                        "no file in the pipelines' folder uses " + sighting.what()
                                + ", so a text that comes over the API may not. Write the login into connections.yaml in"
                                + " that folder, on the server, and use it with `connections: connections.yaml` and"
                                + " `connection: NAME`; or allow it with a `limit` in the policy."
                                + sighting.advice(),
                        sighting.position());
            }
        });
    }
}
