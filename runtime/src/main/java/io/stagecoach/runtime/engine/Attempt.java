package io.stagecoach.runtime.engine;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.runtime.library.Library;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One try at moving a flow's rows, or the share that one task of a cluster has in it. */
final class Attempt implements AutoCloseable {
    final Session session;
    final Flow flow;
    final Start start;
    final Observer observer;
    final Tapes tapes;
    final int batchSize;
    final boolean follow;

    /** Whether fewer rows are to be under way where processors are slow, so that commits come on time. */
    final boolean paced;

    final Halt halt = new Halt();
    final Gate gate = new Gate(halt);

    private final Map<Step, List<Inlet>> inlets = new HashMap<>();
    private final Object news = new Object();
    private @Nullable Crew crew;
    private @Nullable Lanes lanes;

    Attempt(Session session, Flow flow, Start start, Observer observer, Tapes tapes, int batchSize, boolean follow) {
        this.tapes = tapes;
        this.session = session;
        this.flow = flow;
        this.start = start;
        this.observer = observer;
        this.batchSize = batchSize;
        this.follow = follow;
        this.paced = Pace.suits(session, flow);
    }

    /** An attempt at the same rows, with a halt and a gate of its own. */
    Attempt share() {
        return new Attempt(session, flow, start, observer, tapes, batchSize, follow);
    }

    /** Plans the splits and sets the crew to work. */
    void launch(Crew given) {
        Lanes planned = new Lanes(this, given);
        lanes = planned;
        crew = given;
        given.start(planned);
        planned.start();
    }

    Crew crew() {
        return requireNonNull(crew);
    }

    Lanes lanes() {
        return requireNonNull(lanes);
    }

    List<SourceProgress> sources() {
        return lanes().sources;
    }

    /** Whether a step's main input has no end. */
    boolean isFollowed(Step step) {
        return follow
                && step.origins.stream().anyMatch(origin -> flow.incremental().contains(origin.stage));
    }

    /** An author's source may count pages of the size that it is asked for, so only a bundled one's size varies. */
    Pace newPace(Step source) {
        return paced
                        && source.stage.node.type().library().origin() == Library.Origin.BUNDLED
                        && source.edges(BatchMaker.MAIN).stream().anyMatch(edge -> edge.to().kind != Step.Kind.WRITER)
                        && !source.feedsSideInput()
                ? new Pace(batchSize, session.settings().commitEvery().orElse(Duration.ZERO))
                : Pace.fixed(batchSize);
    }

    Outputs outputs(Step step, BiConsumer<String, Batch> receiver) {
        return new Outputs(step, halt, batchSize, receiver);
    }

    /** Called before any thread starts. */
    void connect(Step step, List<Inlet> stations) {
        inlets.put(step, stations);
    }

    /** The station that runs a step; several if its rows are divided, and none for a writer in a preview. */
    List<Inlet> inletsOf(Step step) {
        return inlets.getOrDefault(step, List.of());
    }

    void fail(Throwable thrown) {
        halt.raise(RunFailure.of(thrown));
        wake();
    }

    /** Tells the thread that watches the attempt that something has ended. */
    void wake() {
        synchronized (news) {
            news.notifyAll();
        }
    }

    /** Throws if the attempt has failed or the user has stopped the run. */
    void check() {
        session.halt().check();
        halt.check();
    }

    /** Waits a moment for every row to reach its end, and tells whether they have. */
    boolean awaitDrained() {
        synchronized (news) {
            if (!isDrained()) {
                halt.await(news);
            }
        }
        check();
        return isDrained();
    }

    private boolean isDrained() {
        return lanes().haveEnded() && crew().isDrained();
    }

    /** Ends the crew's work: in peace if every row has reached its end, and otherwise by cancelling the stages. */
    @Override
    public void close() {
        if (crew != null) {
            boolean peaceful =
                    isDrained() && !halt.isRaised() && !session.halt().isRaised();
            if (!peaceful) {
                halt.raise(RunFailure.stopped());
            }
            crew.stop(peaceful);
        }
    }
}
