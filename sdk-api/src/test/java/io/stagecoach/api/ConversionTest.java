package io.stagecoach.api;

import static io.stagecoach.api.Samples.CONVERSION;
import static io.stagecoach.api.Samples.column;
import static io.stagecoach.api.Samples.outcome;
import static io.stagecoach.api.Samples.outcomes;
import static io.stagecoach.api.Samples.special;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class ConversionTest {
    private static Column convert(Column column, Type type) {
        return CONVERSION.convert(column, type, (row, reason) -> {});
    }

    @Test
    void aColumnThatFitsIsShared() {
        Column numbers = column(Type.INTEGER, 1, null, 3);
        Column texts = column(Type.TEXT, "日本語😀", null);
        Column amounts = column(Type.decimal(12, 2), new BigDecimal("1.50"));

        assertThat(convert(numbers, Type.BIGINT).numbers).isSameAs(numbers.numbers);
        assertThat(convert(numbers, Type.SMALLINT).numbers).isSameAs(numbers.numbers);
        assertThat(convert(texts, Type.text(4)).bytes).isSameAs(texts.bytes);
        assertThat(convert(amounts, Type.DECIMAL).numbers).isSameAs(amounts.numbers);
        assertThat(convert(amounts, Type.decimal(3, 2)).numbers).isSameAs(amounts.numbers);
        assertThat(convert(numbers, Type.BIGINT).type()).isEqualTo(Type.BIGINT);
    }

    @Test
    void aFailedRowIsNullAndAnAbsentOneStaysAbsent() {
        ColumnBuilder builder = new ColumnBuilder(Type.BIGINT);
        builder.addAbsent();
        builder.add(40_000);
        builder.add(7);
        List<String> failures = new ArrayList<>();

        Column small = CONVERSION.convert(builder.build(), Type.SMALLINT, (row, why) -> failures.add(row + ": " + why));

        assertThat(failures).containsExactly("1: it is out of range");
        assertThat(Samples.values(small)).containsExactly(null, null, 7L);
        assertThat(small.isAbsent(0)).isTrue();
        assertThat(small.isAbsent(1)).isFalse();
    }

    @Test
    void wholeNumbersKeepEveryDigitOrFail() {
        assertThat(outcomes(column(Type.DOUBLE, 1.0, 1.5, 0x1p60, 0x1p63, Double.NaN), Type.BIGINT))
                .containsExactly(
                        1L,
                        "failed: it is not a whole number",
                        1L << 60,
                        "failed: it is out of range",
                        "failed: it is NaN");
        assertThat(outcomes(column(Type.BIGINT, 1L << 60, (1L << 53) + 1), Type.DOUBLE))
                .containsExactly(0x1p60, "failed: a double can't hold all its digits");
        assertThat(outcome(Long.MAX_VALUE, Type.DOUBLE)).isEqualTo("failed: a double can't hold all its digits");
        assertThat(outcomes(column(Type.DOUBLE, 0.1, 16_777_217.0, 1e300, 1e-300), Type.FLOAT))
                .containsExactly(
                        0.1f,
                        "failed: a float can't hold all its digits",
                        "failed: it is out of range",
                        "failed: it is too near zero");
        assertThat(outcomes(column(Type.INTEGER, 0, 1, 2), Type.BOOLEAN))
                .containsExactly(false, true, "failed: it is neither 0 nor 1");
    }

    @Test
    void aFloatingNumberIsTheDecimalThatItPrintsAs() {
        assertThat(outcome(0.1f, Type.DECIMAL)).hasToString("0.1");
        assertThat(outcome(1.005, Type.decimal(12, 2))).hasToString("1.01");
        assertThat(outcomes(
                        column(Type.DOUBLE, Double.valueOf("2e23"), 100.0, 12345678.9, 0.0001, 0.00001, 1e15),
                        Type.TEXT))
                .containsExactly("2.0E23", "100.0", "12345678.9", "0.0001", "1.0E-5", "1.0E15");
    }

    @Test
    void aDecimalWithAHugeExponentIsNeverWrittenOut() {
        BigDecimal huge = new BigDecimal("1e999999999");
        for (Type type : List.of(Type.BIGINT, Type.DOUBLE, Type.decimal(12, 2), Type.BOOLEAN)) {
            assertThat(outcome(huge, type)).isEqualTo("failed: it is out of range");
        }
        assertThat(outcome(huge, Type.TEXT)).isEqualTo("1E+999999999");
    }

    @Test
    void notANumberAndInfinitiesCarryBetweenKindsThatHaveThem() {
        Column decimals = convert(column(Type.DOUBLE, Double.NaN, Double.NEGATIVE_INFINITY), Type.DECIMAL);

        assertThat(Samples.values(decimals)).containsExactly("NaN", "-Infinity");
        assertThat(outcomes(decimals, Type.FLOAT)).containsExactly(Float.NaN, Float.NEGATIVE_INFINITY);
        assertThat(outcomes(decimals, Type.BIGINT)).containsExactly("failed: it is NaN", "failed: it is -Infinity");
        assertThat(outcomes(special(Type.DATE, "-infinity"), Type.TIMESTAMP_TZ)).containsExactly("-infinity");
        assertThat(outcomes(special(Type.DATE, "infinity"), Type.DOUBLE)).containsExactly("failed: it is infinity");
    }

    @Test
    void otherSpecialValuesPassOnlyToTheirKindAndToText() {
        Column zero = special(Type.DATE, "0000-00-00");

        assertThat(outcomes(zero, Type.DATE)).containsExactly("0000-00-00");
        assertThat(outcomes(zero, Type.JSON)).containsExactly("\"0000-00-00\"");
        assertThat(outcomes(zero, Type.TIMESTAMP)).containsExactly("failed: it is 0000-00-00");
        assertThat(outcomes(special(Type.TIME, "838:59:59"), Type.database("interval")))
                .containsExactly("838:59:59");
        assertThat(outcomes(special(Type.DECIMAL, "NaN"), Type.decimal(12, 2))).containsExactly("NaN");
    }

    @Test
    void zonedAndZonelessTimesMeetOnlyInAGivenZone() {
        Instant noon = Instant.parse("2024-05-06T12:00:00.000000001Z");

        assertThat(outcome(noon, Type.TIMESTAMP)).isEqualTo(LocalDateTime.parse("2024-05-06T08:00:00.000000001"));
        assertThat(outcome(Instant.MAX, Type.TIMESTAMP)).isEqualTo("failed: it is out of range");
        assertThatThrownBy(() -> new Conversion(Optional.empty())
                        .convert(column(Type.TEXT, "2024-05-06 07:08:09Z"), Type.TIMESTAMP, (row, reason) -> {}))
                .isExactlyInstanceOf(StageException.class)
                .hasMessageContaining("timeZone");
    }

    @Test
    void bytesAreHexAsTextAndOtherTextIsUtf8() {
        assertThat(outcome(new byte[] {0, -1}, Type.TEXT)).isEqualTo("\\x00ff");
        assertThat(outcomes(column(Type.TEXT, "\\x00FF", "\\x", "é", "\\xz"), Type.BYTES))
                .containsExactly("bytes [0, -1]", "bytes []", "bytes [-61, -87]", "bytes [92, 120, 122]");
        assertThat(outcome(new byte[16], Type.UUID)).isEqualTo(new UUID(0, 0));
    }

    @Test
    void anythingButTextIsWrittenAsValidJson() {
        Object nested = Map.of("a\"", Arrays.asList(1, null, Double.NaN, "\n\1", LocalDate.of(2024, 5, 6), true));

        assertThat(outcome(nested, Type.JSON))
                .isEqualTo("{\"a\\\"\":[1,null,\"NaN\",\"\\n\\u0001\",\"2024-05-06\",true]}");
        assertThat(outcome(LocalDate.of(2024, 5, 6), Type.JSON)).isEqualTo("\"2024-05-06\"");
        assertThat(outcome(" {\"a\": [1e999999999, {}]} ", Type.JSON)).isEqualTo(" {\"a\": [1e999999999, {}]} ");
    }

    @Test
    void eachValueOfAnAnyColumnConvertsByItself() {
        assertThat(outcomes(column(Type.ANY, 1, "2", 3.0, true, List.of(), LocalDate.EPOCH), Type.INTEGER))
                .containsExactly(1L, 2L, 3L, 1L, "failed: it is a list", "failed: its type is date");
    }

    @Test
    void specialValuesComeBackFromTheirText() {
        Map.of(
                        Type.TIME, List.of("24:00:00", "838:59:59", "-00:00:01.500000"),
                        Type.DATE, List.of("infinity", "-infinity", "0000-00-00", "2024-05-00"),
                        Type.TIMESTAMP, List.of("infinity", "0000-00-00 00:00:00", "2024-00-06 07:08:09.500000"),
                        Type.TIMESTAMP_TZ, List.of("-infinity", "0000-00-00 00:00:00"),
                        Type.DECIMAL, List.of("NaN", "Infinity", "-Infinity"))
                .forEach((type, values) -> values.forEach(value -> {
                    Column text = convert(special(type, value), Type.TEXT);
                    assertThat(outcomes(text, type)).containsExactly(value);
                    assertThat(outcomes(text.fromJson(), type)).containsExactly(value);
                }));
    }

    @Test
    void aStringFromJsonStaysAStringUnlessItHoldsAnObjectOrArray() {
        for (Type type : List.of(Type.TEXT, Type.ANY)) {
            assertThat(outcomes(
                            column(type, "123", "", "null", "[draft]", " {\"a\":1}")
                                    .fromJson(),
                            Type.JSON))
                    .containsExactly("\"123\"", "\"\"", "\"null\"", "\"[draft]\"", " {\"a\":1}");
        }
        assertThat(outcomes(column(Type.TEXT, "123"), Type.JSON)).containsExactly("123");
        Column texts = column(Type.TEXT, "a").fromJson();
        assertThat(convert(texts, Type.TEXT).bytes).isSameAs(texts.bytes);
    }
}
