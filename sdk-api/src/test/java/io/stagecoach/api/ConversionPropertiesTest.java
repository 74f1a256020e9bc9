package io.stagecoach.api;

import static io.stagecoach.api.Samples.CONVERSION;
import static io.stagecoach.api.Samples.TYPES;
import static io.stagecoach.api.Samples.comparable;
import static io.stagecoach.api.Samples.outcome;
import static io.stagecoach.api.Samples.outcomes;
import static io.stagecoach.api.Samples.values;
import static java.time.format.DateTimeFormatter.ISO_LOCAL_DATE_TIME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ConversionPropertiesTest {
    private final Samples samples = new Samples();
    private final Random random = new Random(1);

    @Test
    void formattingThenParsingGivesEveryValueBack() {
        for (Type type : TYPES) {
            if (type.kind() != Type.Kind.ANY) {
                Column column = samples.column(type, 1000);
                Column text = CONVERSION.convert(column, Type.TEXT, (row, reason) -> {});
                assertEquals(comparable(values(column)), outcomes(text, type), type.toString());
            }
        }
    }

    @Test
    void aColumnConvertsAsItsValuesDo() {
        for (Type from : TYPES) {
            Column column = samples.column(from, 120);
            for (Type to : TYPES) {
                List<Object> outcomes = outcomes(column, to);
                for (int row = 0; row < column.size(); row++) {
                    Object value = column.get(row);
                    assertEquals(outcome(value, to), outcomes.get(row), () -> from + " " + value + " as " + to);
                }
            }
        }
    }

    /** A leading space turns every shortcut away. */
    @Test
    void shortcutsReadTextAsTheLongWayDoes() {
        List<Type> packed = TYPES.stream()
                .filter(type -> TextReader.of(type) != null || type.equals(Type.UUID))
                .toList();
        for (Type from : packed) {
            Object[] texts = Stream.generate(() -> TextForm.format(samples.value(from)))
                    .map(text -> text.replace(
                            "Z", List.of("Z", "+02", "-0530", "+17:45").get(random.nextInt(4))))
                    .map(text -> random.nextBoolean() ? text : samples.mistype(text))
                    .limit(300)
                    .toArray();
            for (Type to : packed) {
                List<Object> outcomes = outcomes(Samples.column(Type.TEXT, texts), to);
                for (int row = 0; row < texts.length; row++) {
                    assertEquals(outcome(" " + texts[row], to), outcomes.get(row), texts[row] + " as " + to);
                }
            }
        }
    }

    @Test
    void doublesAreRoundedAsTheJdkRoundsThem() {
        int decided = 0;
        for (int round = 0; round < 100_000; round++) {
            long digits = random.nextLong() >>> (1 + random.nextInt(63));
            int exponent = random.nextBoolean() ? random.nextInt(-345, 310) : random.nextInt(-20, 5);
            double nearest = NearestDouble.of(digits, exponent);
            if (!Double.isNaN(nearest)) {
                assertEquals(Double.parseDouble(digits + "e" + exponent), nearest);
                decided++;
            }
        }
        assertThat(decided).isGreaterThan(95_000);
    }

    @Test
    void textBesideATieIsRoundedAsTheJdkRoundsIt() {
        for (int round = 0; round < 4000; round++) {
            double low = Math.scalb(1 + random.nextDouble(), random.nextInt(-70, 70));
            String text = nearTie(low, Math.nextUp(low));
            assertEquals(Double.valueOf(text), CONVERSION.convert(text, Type.DOUBLE), text);
            text = nearTie((float) low, Math.nextUp((float) low));
            assertEquals(Float.valueOf(text), CONVERSION.convert(text, Type.FLOAT), text);
        }
    }

    private static String nearTie(double low, double high) {
        BigDecimal tie = new BigDecimal(low).add(new BigDecimal(high)).multiply(new BigDecimal("0.5"));
        BigDecimal rounded = tie.round(new MathContext(18));
        return rounded.unscaledValue() + "e" + -rounded.scale();
    }

    @Test
    void aDoubleIsWrittenInTheFewestDigitsThatReadBack() {
        for (int exponent = -1074; exponent < 1024; exponent++) {
            for (double factor : new double[] {1, 1 + random.nextDouble(), Math.nextDown(2.0)}) {
                double value = Math.scalb(factor, exponent);
                String text = TextForm.format(value);
                assertEquals(value, Double.parseDouble(text));
                int digits = new BigDecimal(text).stripTrailingZeros().precision();
                for (RoundingMode way : List.of(RoundingMode.DOWN, RoundingMode.UP)) {
                    BigDecimal shorter = new BigDecimal(value).round(new MathContext(digits - 1, way));
                    assertThat(digits == 1 || shorter.doubleValue() != value)
                            .as(text)
                            .isTrue();
                }
            }
        }
    }

    @Test
    void valuesAreWrittenAsTheJdkWritesThem() {
        for (int round = 0; round < 5000; round++) {
            for (Type type : List.of(Type.BIGINT, Type.DATE, Type.TIMESTAMP_TZ)) {
                Object value = samples.value(type);
                assertEquals(List.of(value.toString()), outcomes(Samples.column(type, value), Type.TEXT));
            }
            LocalDateTime time = (LocalDateTime) samples.value(Type.TIMESTAMP);
            assertEquals(ISO_LOCAL_DATE_TIME.format(time).replace('T', ' '), TextForm.format(time));
        }
    }

    @Test
    void everyDayOfFourCenturiesIsWrittenAndRead() {
        LocalDate.of(1800, 1, 1).datesUntil(LocalDate.of(2201, 1, 1)).forEach(date -> {
            assertEquals(date.toString(), TextForm.format(date));
            assertEquals(date, CONVERSION.convert(date.toString(), Type.DATE));
        });
    }
}
