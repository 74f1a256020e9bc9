/** Checks stage archives, and installs, upgrades and removes an installation's user libraries. */
@NullMarked
package io.stagecoach.runtime.install;

import org.jspecify.annotations.NullMarked;
