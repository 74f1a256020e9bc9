package io.stagecoach.flink;

import io.stagecoach.runtime.cluster.JobPlan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.runtime.io.network.partition.ResultPartitionType;
import org.apache.flink.runtime.jobgraph.DistributionPattern;
import org.apache.flink.runtime.jobgraph.IntermediateDataSetID;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobgraph.JobType;
import org.apache.flink.runtime.jobgraph.JobVertex;
import org.apache.flink.runtime.jobmanager.scheduler.SlotSharingGroup;
import org.apache.flink.util.SerializedValue;

/** Turns a plan into Flink's graph. Each vertex is a {@link FlinkTask}, and each edge joins all parts with all. */
final class JobGraphs {
    static final ConfigOption<Integer> FIRST_ADDRESS =
            ConfigOptions.key("stagecoach.first-address").intType().noDefaultValue();

    /** The first address of the vertex behind each of a task's writers. */
    static final ConfigOption<List<Integer>> RECEIVERS =
            ConfigOptions.key("stagecoach.receivers").intType().asList().defaultValues();

    private JobGraphs() {}

    static JobGraph of(JobPlan plan) throws IOException {
        SlotSharingGroup slots = new SlotSharingGroup();
        List<JobVertex> vertices = new ArrayList<>();
        for (JobPlan.Vertex planned : plan.vertices()) {
            JobVertex vertex = new JobVertex(planned.name());
            vertex.setInvokableClass(FlinkTask.class);
            vertex.setParallelism(planned.parts());
            vertex.setMaxParallelism(planned.parts());
            vertex.setSlotSharingGroup(slots);
            List<Integer> receivers = planned.receivers().stream()
                    .map(place -> plan.vertices().get(place).firstAddress())
                    .toList();
            vertex.getConfiguration().set(FIRST_ADDRESS, planned.firstAddress()).set(RECEIVERS, receivers);
            vertices.add(vertex);
        }
        for (int sender = 0; sender < vertices.size(); sender++) {
            for (int receiver : plan.vertices().get(sender).receivers()) {
                vertices.get(receiver)
                        .connectNewDataSetAsInput(
                                vertices.get(sender),
                                DistributionPattern.ALL_TO_ALL,
                                ResultPartitionType.PIPELINED_BOUNDED,
                                new IntermediateDataSetID(),
                                false,
                                false);
            }
        }
        vertices.get(0).addOperatorCoordinator(new SerializedValue<>(new PostOffice.Maker()));
        JobGraph graph = new JobGraph(new JobID(), plan.name(), vertices.toArray(JobVertex[]::new));
        graph.setJobType(JobType.STREAMING);
        // Only the run can tell where to go on, from its targets' checkpoints, and it submits the next job itself.
        graph.setJobConfiguration(new Configuration().set(RestartStrategyOptions.RESTART_STRATEGY, "none"));
        return graph;
    }
}
