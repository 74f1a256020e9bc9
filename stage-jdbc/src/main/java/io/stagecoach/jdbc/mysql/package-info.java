/** MySQL and MariaDB, through the binary protocol of MariaDB's driver. */
@NullMarked
package io.stagecoach.jdbc.mysql;

import org.jspecify.annotations.NullMarked;
