package io.stagecoach.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;

/** Runs in a JVM without the agent. */
class GuardTest {
    @Test
    void thereIsNoGuardWithoutTheAgent() {
        assertThat(Guard.install()).isEmpty();
    }

    @Test
    void theSelfTestNoticesAnUnguardedJdk() {
        assertThatIllegalStateException().isThrownBy(() -> SelfTest.run(new Owners()));
    }

    @Test
    void aHookWhoseMethodIsGoneIsAnError() throws IOException {
        HookedClass file = new HookedClass("java.io.File").before(Check.DELETE, Operand.THIS, "shred");
        try (InputStream bytecode = Object.class.getResourceAsStream("/java/io/File.class")) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> ClassPatcher.patch(bytecode.readAllBytes(), file))
                    .withMessage("java.io.File has no method shred");
        }
    }
}
