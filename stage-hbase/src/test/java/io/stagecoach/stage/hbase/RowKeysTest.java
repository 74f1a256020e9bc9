package io.stagecoach.stage.hbase;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stagecoach.api.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowKeysTest {
    private static final Codec TEXT = new Codec("text", Type.TEXT, Encoding.TEXT);

    @ParameterizedTest
    @ValueSource(strings = {"_", "__", "_:_", ":_", "\\x00"})
    void everyKeyIsTakenApartIntoItsOwnParts(String separator) {
        Random random = new Random(separator.hashCode());
        byte[] alphabet = "__::%%5F2\0".getBytes(UTF_8);
        for (int round = 0; round < 20_000; round++) {
            List<Codec> parts = new ArrayList<>();
            byte[][] values = new byte[1 + random.nextInt(4)][];
            for (int part = 0; part < values.length; part++) {
                boolean fixed = random.nextInt(3) == 0;
                parts.add(new Codec("p" + part, fixed ? Type.SMALLINT : Type.TEXT, Encoding.BINARY));
                values[part] = new byte[fixed ? 2 : random.nextInt(6)];
                for (int index = 0; index < values[part].length; index++) {
                    values[part][index] = alphabet[random.nextInt(alphabet.length)];
                }
            }
            RowKeys keys = new RowKeys(parts, separator);
            assertThat(keys.split(keys.join(values))).isDeepEqualTo(values);
        }
    }

    @Test
    void usualKeysAreThePartsAsTheyAre() {
        RowKeys keys = new RowKeys(List.of(TEXT, new Codec("time", Type.TEXT, Encoding.TEXT)), "_");
        assertThat(keys.join(Bytes.toByteArrays(new String[] {"pump_1%20", "50% 11:27"})))
                .asString(UTF_8)
                .isEqualTo("pump_1%20_50% 11:27");
    }

    @Test
    void onlyOnePartMayVaryWithoutASeparator() {
        Codec number = new Codec("id", Type.SMALLINT, Encoding.BINARY);
        assertThat(new RowKeys(List.of(number, TEXT), "").split(new byte[] {0, 1, 2}))
                .isDeepEqualTo(new byte[][] {{0, 1}, {2}});
        List<Codec> two = List.of(TEXT, new Codec("more", Type.TEXT, Encoding.TEXT));
        assertThatThrownBy(() -> new RowKeys(two, "")).hasMessageContaining("run together");
        assertThatThrownBy(() -> new RowKeys(two, "%")).hasMessageContaining("can't hold %");
    }
}
