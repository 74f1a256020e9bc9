/** Where messages go, and how secrets are kept out of them. */
@NullMarked
package io.stagecoach.runtime.log;

import org.jspecify.annotations.NullMarked;
