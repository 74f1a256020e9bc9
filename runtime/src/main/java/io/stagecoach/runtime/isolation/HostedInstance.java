package io.stagecoach.runtime.isolation;

import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Context;
import io.stagecoach.api.Lifecycle;
import io.stagecoach.runtime.library.StageFactory;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** One instance of a stage in the child. Each call runs in its sandbox, and ends by sending what was held back. */
final class HostedInstance extends Scope {
    private final Peer peer;
    private final StageHost.Hosted stage;
    private final ChildContext context;
    private final List<ChildMaker> makers = new CopyOnWriteArrayList<>();

    HostedInstance(Peer peer, int id, StageHost.Hosted stage) {
        super(peer, id);
        this.peer = peer;
        this.stage = stage;
        this.context = new ChildContext(this, stage);
    }

    /** Makes the stage's object, and returns the SDK's interfaces through which the parent may call it. */
    List<Class<?>> construct() throws Exception {
        Context given = (Context)
                Proxy.newProxyInstance(Context.class.getClassLoader(), new Class<?>[] {Context.class}, context);
        Object object = Objects.requireNonNull(inSandbox(() -> StageFactory.create(
                stage.library(), stage.own().provider(), stage.own().options(), given)));
        Set<Class<?>> types = new LinkedHashSet<>();
        addInterfaces(object.getClass(), types);
        offer(object, List.copyOf(types));
        return List.copyOf(types);
    }

    private static void addInterfaces(@Nullable Class<?> type, Set<Class<?>> found) {
        if (type == null || type == Lifecycle.class || !Lifecycle.class.isAssignableFrom(type)) {
            return;
        }
        if (type.getClassLoader() == Lifecycle.class.getClassLoader()) {
            found.add(type);
        }
        addInterfaces(type.getSuperclass(), found);
        for (Class<?> above : type.getInterfaces()) {
            addInterfaces(above, found);
        }
    }

    @Override
    @Nullable
    Object serve(Object target, Method method, @Nullable Object[] arguments) throws Exception {
        if (method.getName().equals("cancel")) {
            context.markCancelled();
        }
        try {
            Object result = inSandbox(() -> super.serve(target, method, arguments));
            makers.forEach(ChildMaker::endCall);
            return result;
        } finally {
            makers.forEach(ChildMaker::dropRows);
            if (method.getName().equals("close")) {
                peer.scopes.remove(id);
                context.release();
            }
        }
    }

    @Override
    Object adapt(Object proxy) {
        if (proxy instanceof BatchMaker remote) {
            ChildMaker maker = new ChildMaker(remote, stage.setup().batchSize());
            makers.add(maker);
            return maker;
        }
        return proxy;
    }

    private @Nullable Object inSandbox(Callable<@Nullable Object> code) throws Exception {
        System.Logger speaker = stage.printed().speakAs(stage.log());
        try {
            return stage.sandbox().enter(code);
        } finally {
            stage.printed().speakAs(speaker);
            context.sendCounts();
            stage.streams().drain();
        }
    }
}
