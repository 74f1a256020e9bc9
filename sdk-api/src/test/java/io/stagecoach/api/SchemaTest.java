package io.stagecoach.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SchemaTest {
    private static Schema of(String... names) {
        return Schema.of(Stream.of(names).map(name -> Field.of(name, Type.TEXT)).toList());
    }

    @Test
    void aFieldIsFoundExactlyThenByItsOnlyOtherCase() {
        assertThat(Stream.of("ID", "Id", "NAME", "other").map(of("id", "ID", "name")::indexOf))
                .containsExactly(1, -1, 2, -1);
    }

    @Test
    void addedFieldsReplaceOrFollowAndTheKeyStays() {
        List<Field> added = List.of(Field.of("c", Type.DATE), Field.of("a", Type.BIGINT));

        Schema schema = of("a", "b").withKey(List.of("a")).with(added);

        assertThat(schema).hasToString("[a bigint, b text, c date]");
        assertThat(schema.key()).containsExactly("a");
        assertThat(Schema.UNKNOWN.with(added)).isEqualTo(Schema.UNKNOWN).isNotEqualTo(of());
    }

    @Test
    void aRepeatedNameOrAStrangeKeyIsRefused() {
        assertThatThrownBy(() -> of("a", "a")).hasMessage("two fields are named \"a\"");
        assertThatThrownBy(() -> of("a").withKey(List.of("b"))).hasMessage("the key [b] is not among the fields [a]");
    }
}
