package io.stagecoach.testservers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AddressTest {
    @Test
    void credentialsLeaveTheUrlAndOtherOptionsStay() {
        Address address =
                Address.parse(Engine.MYSQL, "URL", "jdbc:mariadb://db/shop?user=ann&sslMode=trust&password=a%26b");

        assertThat(address.url()).isEqualTo("jdbc:mysql://db:3306/shop?sslMode=trust");
        assertThat(address.user()).isEqualTo("ann");
        assertThat(address.password()).isEqualTo("a&b");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:mysql://db/shop?user=ann&password=secret",
                "jdbc:postgresql://ann:secret@db/shop",
                "jdbc:postgresql://db/shop?password=secret",
                "jdbc:postgresql://db/shop?user=ann&password=secret%"
            })
    void aBadUrlIsRefusedWithoutShowingItsPassword(String url) {
        assertThatThrownBy(() -> Address.parse(Engine.POSTGRES, "URL", url))
                .hasMessageStartingWith("URL must look like jdbc:postgresql://")
                .hasMessageNotContaining("secret");
    }
}
