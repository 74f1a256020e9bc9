package io.stagecoach.flink;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.runtime.dispatcher.DispatcherGateway;
import org.apache.flink.runtime.dispatcher.DispatcherRestEndpoint;
import org.apache.flink.runtime.dispatcher.SessionDispatcherFactory;
import org.apache.flink.runtime.dispatcher.runner.DefaultDispatcherRunnerFactory;
import org.apache.flink.runtime.entrypoint.component.DefaultDispatcherResourceManagerComponentFactory;
import org.apache.flink.runtime.entrypoint.component.DispatcherResourceManagerComponentFactory;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.runtime.resourcemanager.StandaloneResourceManagerFactory;
import org.apache.flink.runtime.rest.RestEndpointFactory;
import org.apache.flink.runtime.rest.handler.RestHandlerConfiguration;
import org.apache.flink.runtime.rest.handler.RestHandlerSpecification;
import org.apache.flink.runtime.rest.handler.legacy.ExecutionGraphCache;
import org.apache.flink.shaded.netty4.io.netty.channel.ChannelInboundHandler;

/** A cluster whose REST endpoint serves nothing. Otherwise any user of the machine could run code in this process. */
final class PrivateCluster extends MiniCluster {
    PrivateCluster(MiniClusterConfiguration configuration) {
        super(configuration);
    }

    @Override
    protected DispatcherResourceManagerComponentFactory createDispatcherResourceManagerComponentFactory() {
        RestEndpointFactory<DispatcherGateway> mute =
                (settings, dispatcher, resources, blobs, executor, metrics, election, fatal) -> {
                    RestHandlerConfiguration rest = RestHandlerConfiguration.fromConfiguration(settings);
                    ExecutionGraphCache graphs = RestEndpointFactory.createExecutionGraphCache(rest);
                    return new DispatcherRestEndpoint(
                            dispatcher, settings, rest, resources, blobs, executor, metrics, election, graphs, fatal) {
                        @Override
                        protected List<Tuple2<RestHandlerSpecification, ChannelInboundHandler>> initializeHandlers(
                                CompletableFuture<String> address) {
                            return new ArrayList<>();
                        }
                    };
                };
        return new DefaultDispatcherResourceManagerComponentFactory(
                DefaultDispatcherRunnerFactory.createSessionRunner(SessionDispatcherFactory.INSTANCE),
                StandaloneResourceManagerFactory.getInstance(),
                mute);
    }
}
