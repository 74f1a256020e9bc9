package io.stagecoach.stage.script.groovy;

import groovy.lang.DelegatingMetaClass;
import groovy.lang.GroovySystem;
import groovy.lang.MetaClassImpl;
import io.stagecoach.api.Row;
import org.jspecify.annotations.Nullable;

/** Makes every property of a row its field. Groovy would take {@code row.index} for the row's own private member. */
public final class RowProperties extends DelegatingMetaClass {
    private RowProperties() {
        super(new MetaClassImpl(Row.class));
    }

    /** The registry is that of this library's own copy of Groovy. */
    static void install() {
        GroovySystem.getMetaClassRegistry().setMetaClass(Row.class, new RowProperties());
    }

    @Override
    public @Nullable Object getProperty(Object row, String name) {
        return row instanceof Row fields ? fields.get(name) : super.getProperty(row, name);
    }

    @Override
    public @Nullable Object getProperty(Class sender, Object row, String name, boolean useSuper, boolean fromInside) {
        return getProperty(row, name);
    }
}
