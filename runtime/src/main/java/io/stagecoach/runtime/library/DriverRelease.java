package io.stagecoach.runtime.library;

import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Collections;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Takes a library's drivers out of {@code DriverManager}, which would keep its class loader alive. Only a class of that
 * loader may, so the loader defines a copy of this one, which can use nothing but the JDK.
 */
public final class DriverRelease implements Callable<@Nullable Void> {
    @Override
    public @Nullable Void call() throws SQLException {
        for (Driver driver : Collections.list(DriverManager.getDrivers())) {
            if (getClass().getClassLoader().equals(driver.getClass().getClassLoader())) {
                DriverManager.deregisterDriver(driver);
            }
        }
        return null;
    }
}
