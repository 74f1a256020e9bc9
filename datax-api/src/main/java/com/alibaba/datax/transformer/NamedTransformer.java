package com.alibaba.datax.transformer;

import org.jspecify.annotations.Nullable;

/** What both kinds of transformer have. */
public abstract class NamedTransformer {
    private @Nullable String name;

    NamedTransformer() {}

    public @Nullable String getTransformerName() {
        return name;
    }

    /** Call it in the constructor, with a constant: that is the name by which jobs find the class. */
    public void setTransformerName(String name) {
        this.name = name;
    }
}
