/** All that a Stagecoach stage sees. */
module io.stagecoach.api {
    requires static transitive org.jspecify;

    exports io.stagecoach.api;
}
