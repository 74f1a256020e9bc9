package io.stagecoach.runtime.isolation;

import io.stagecoach.runtime.library.Library;
import io.stagecoach.runtime.pipeline.Settings;
import io.stagecoach.runtime.pipeline.StageNode;
import io.stagecoach.security.Grants;
import io.stagecoach.security.MemoryCap;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * What one library's child is to run.
 *
 * @param folder a private, empty folder for the child's sockets and temporary files
 * @param timeout how long a call may go without a word from the child
 * @param preview whether nothing may be changed outside
 * @param audit whether to list the grants that the stages lack
 * @param threshold the least important messages that are logged
 */
public record Plan(
        Library library,
        List<Part> stages,
        MemoryCap memory,
        Duration timeout,
        Path folder,
        boolean preview,
        boolean audit,
        Settings settings,
        Level threshold) {

    /**
     * One of the library's stages in the run.
     *
     * @param grants those that it has beyond the library's
     */
    public record Part(StageNode node, Grants grants, Path scratch, Path state, System.Logger log) {}

    Path sockets() {
        return folder.resolve("s");
    }

    Path temporary() {
        return folder.resolve("tmp");
    }
}
