package io.stagecoach.security.library;

import java.io.File;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;

/** What a test has set up: a folder that holds {@code old}, {@code socket} and {@code a.zip}, and a local web server. */
record Site(Path folder, int port) {
    Path old() {
        return folder.resolve("old");
    }

    Path fresh() {
        return folder.resolve("new");
    }

    File oldFile() {
        return old().toFile();
    }

    File freshFile() {
        return fresh().toFile();
    }

    InetSocketAddress server() {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    }

    URI page() {
        return URI.create("http://feeds.example.test:" + port + "/");
    }
}
