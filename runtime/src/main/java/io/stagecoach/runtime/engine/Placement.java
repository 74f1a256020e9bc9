package io.stagecoach.runtime.engine;

import io.stagecoach.api.Load;
import io.stagecoach.runtime.cluster.JobPlan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What each task of a job does.
 *
 * @param spots one for each task, in the order of their addresses
 */
record Placement(List<Spot> spots) {
    /** In place of a station's number. */
    static final int LANES = -1;

    /** In place of a part's number. */
    static final int COMBINER = -1;

    /** One part of a station, which is named by its place in the flow; or one place at which splits are read. */
    record Spot(int station, int part) {}

    /**
     * A processor is divided only if its main input comes from several tasks, and so has no order to lose. Its state
     * would fit only the same number of parts, so a run that saves or restores any divides none.
     *
     * @param readers at how many places a source's dataset may be read at once
     */
    static Placement of(Attempt attempt, int places, int width, ToIntFunction<Step> readers) {
        Flow flow = attempt.flow;
        boolean mayDivide = flow.mode() == Load.Mode.ONCE && attempt.start.cut().isEmpty();
        List<Spot> spots = new ArrayList<>();
        IntStream.range(0, places).forEach(place -> spots.add(new Spot(LANES, place)));
        Map<Step, Integer> senders = new HashMap<>();
        flow.sources().forEach(source -> countSenders(source, readers.applyAsInt(source), senders));
        for (int station = 0; station < flow.stations().size(); station++) {
            Step first = flow.stations().get(station).get(0);
            boolean divided = mayDivide && width > 1 && first.divisible && senders.getOrDefault(first, 0) > 1;
            int parts = divided ? width : Math.max(1, flow.groupsOf(first).size());
            for (int part = 0; part < parts; part++) {
                spots.add(new Spot(station, part));
            }
            if (divided && first.combined) {
                spots.add(new Spot(station, COMBINER));
            }
            flow.stations().get(station).forEach(step -> countSenders(step, first.combined ? 1 : parts, senders));
        }
        return new Placement(spots);
    }

    private static void countSenders(Step step, int tasks, Map<Step, Integer> senders) {
        step.handovers().stream()
                .filter(edge -> !edge.side())
                .forEach(edge -> senders.merge(edge.to(), tasks, Integer::sum));
    }

    Spot at(int address) {
        return spots.get(address - 1);
    }

    List<Integer> addresses(Predicate<Spot> test) {
        return IntStream.rangeClosed(1, spots.size())
                .filter(address -> test.test(at(address)))
                .boxed()
                .toList();
    }

    /** The addresses of a station's parts, or of the places that read. */
    List<Integer> partsOf(int station) {
        return addresses(spot -> spot.station() == station && spot.part() != COMBINER);
    }

    Optional<Integer> combinerOf(int station) {
        return addresses(new Spot(station, COMBINER)::equals).stream().findFirst();
    }

    /**
     * The tasks in groups that do the same, and which of those send rows to which. Each of a destination's several writers
     * is on its own, so that they need no more slots than the lanes have.
     */
    List<JobPlan.Vertex> vertices(Flow flow) {
        Predicate<Spot> alone = spot -> spot.part() == COMBINER
                || (spot.station() != LANES
                        && flow.stations().get(spot.station()).get(0).kind == Step.Kind.WRITER);
        List<Spot> firsts = spots.stream()
                .filter(spot -> spot.part() == 0 || alone.test(spot))
                .toList();
        List<JobPlan.Vertex> vertices = new ArrayList<>();
        for (Spot first : firsts) {
            boolean combiner = first.part() == COMBINER;
            List<Step> steps =
                    first.station() == LANES ? flow.sources() : flow.stations().get(first.station());
            Set<Integer> fed = steps.stream()
                    .flatMap(step -> step.handovers().stream())
                    .map(edge -> flow.stationOf(edge.to()))
                    .collect(Collectors.toSet());
            List<Integer> receivers = firsts.stream()
                    .filter(other -> other.part() == COMBINER
                            ? !combiner && other.station() == first.station()
                            : fed.contains(other.station()))
                    .map(firsts::indexOf)
                    .toList();
            String name = steps.stream().map(step -> step.stage.id()).distinct().collect(Collectors.joining(", "));
            vertices.add(new JobPlan.Vertex(
                    combiner ? name + " (combined)" : name,
                    spots.indexOf(first) + 1,
                    alone.test(first) ? 1 : partsOf(first.station()).size(),
                    receivers));
        }
        return vertices;
    }
}
