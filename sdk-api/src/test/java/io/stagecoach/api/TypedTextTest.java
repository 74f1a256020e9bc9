package io.stagecoach.api;

import static io.stagecoach.api.Samples.CONVERSION;
import static io.stagecoach.api.Samples.column;
import static io.stagecoach.api.Samples.outcome;
import static io.stagecoach.api.Samples.outcomes;
import static io.stagecoach.api.Samples.type;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypedTextTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            boolean | true | TRUE; t; Yes; y; ON; 1
            boolean | false | False; F; NO; n; off; 0
            integer | 1000 | +1000; 1e3; 1000.0; 01000; 1 000; 1,000.00; １０００
            bigint | -9223372036854775808 | -9223372036854775808; -9,223,372,036,854,775,808
            decimal | 1234.50 | 1,234.50; 1.234,50; 1 234,50; 1\u00a0234,50; 1\u202f234.50; 1'234.50; 1’234.50; 1234,50
            decimal | -12.50 | (12.50); −12.50; 12.50-; -12,50; -1.250E1
            decimal | 1234567 | 1,234,567; 1.234.567; 1.234567e6
            decimal | 0.234 | 0,234; .234; ,234
            decimal | 1.234 | 1.234
            decimal | -Infinity | -inf; -INFINITY
            decimal(12,2) | -1.01 | -1.005; -1,0149
            decimal(12,2) | 0.00 | 0.004; -0; 0e5
            double | 12.5 | 12,5; 1,25E+1; +12.5
            double | NaN | nan; NaN
            double | 1.0E23 | 1e23; 100000000000000000000000
            double | -0.0 | -0; -0.0
            float | 0.1 | 0.1; 0.10000000001
            date | 2024-05-06 | 2024/5/6; 2024.05.06; 20240506; 6 May 2024; May 6, 2024; 06-May-2024; 06.05.2024
            date | 2024-05-06 | 2024年5月6日; 6th may 2024; 06MAY2024; May  6 2024; 2024-05-06 00:00; 2024-May-06
            date | 2024-09-13 | 13/09/2024; 9/13/2024; 13-09-2024; Sept. 13, 2024; 13 September 2024
            date | 2024-05-05 | 05/05/2024
            date | -0043-03-15 | 0044-03-15 BC; -0043-03-15
            date | +12024-05-06 | 12024-05-06
            date | infinity | Infinity; +infinity
            time | 19:08:00 | 19:08; 7:08 PM; 7:08pm; 19:08:00.000000000000
            time | 24:00:00 | 24:00:00; 24:00; 24:00:00.000
            time | 00:00:00 | 12 AM; 12:00:00 am; 0:00
            time | 07:08:09.123456789 | 07:08:09.123456789; 7:08:09,123456789
            timestamp | 2024-05-06 12:08:00 | 2024-05-06T12:08; May 6, 2024, 12:08 PM; 20240506T120800; 2024年5月6日12:08
            timestamp with time zone | 2024-05-06T07:08:00Z | 2024-05-06 07:08 UTC; 2024-05-06 09:08:00+02; 2024-05-06t07:08z
            timestamp with time zone | 2024-05-06T07:08:00Z | 2024-05-06 12:38:00 +0530; 2024-05-06 02:11:58-04:56:02
            timestamp with time zone | 2024-05-06T07:08:00Z | 2024-05-06 03:08:00
            timestamp with time zone | -0043-03-15T12:00:00Z | 0044-03-15 12:00:00+00 BC
            uuid | 0000000a-0000-0000-0000-00000000000b | 0000000A00000000000000000000000B
            uuid | 0000000a-0000-0000-0000-00000000000b | {0000000a-0000-0000-0000-00000000000b}
            uuid | 0000000a-0000-0000-0000-00000000000b | urn:uuid:0000000a-0000-0000-0000-00000000000b
            list of bigint | [1,null,3] | [ 1, null, "3" ]; [1.0,null,3e0]
            """)
    void textWithOneMeaningIsRead(String type, String meaning, String spellings) {
        for (String text : spellings.split("; ", -1)) {
            Column typed = CONVERSION.convert(column(Type.TEXT, text, " " + text + "\t"), type(type), (row, why) -> {});
            assertThat(outcomes(typed, Type.TEXT)).as(text).containsExactly(meaning, meaning);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            decimal | it could be -1234 or -1.234; set `types` and `decimalSeparator` on the file-source | -1,234
            date | it could be 2024-02-01 or 2024-01-02; set `types` and `dateFormat` on the file-source | 01/02/2024; 1-2-2024
            date | its year could be 1924 or 2024; set `types` and `dateFormat` on the file-source | 13/05/24; 6-May-24; 6.5.24
            boolean | it is neither true nor false | 2; maybe; truE1
            integer | it is not a whole number | 1.5; 1e-1; 12,5
            integer | it is out of range | 2147483648; -2147483649; 1e10; 1e999999999; 1e99999999999
            integer | it is NaN | NaN
            bigint | it is out of range | 9223372036854775808; 18446744073709551617; 9999999999999999999
            decimal | it is out of range | 1e999999999; 1e-999999999
            decimal | it is not a number | abc; -; .; 1e; 0x10; 1,23,4; 1,234,56; 1.2.3; 10²; $5; 5%; --5; (-5); 5,; 1 2
            decimal(12,2) | it is out of range | 10000000000; 9999999999.995
            double | it is not a number | 1d; 1f; 0x1p3
            double | it is out of range | 1e309; 1e999999999
            double | it is too near zero | 1e-400; 1e-999999999
            double | a double can't hold all its digits | 9007199254740993; 9007199254740993.0
            float | a float can't hold all its digits | 16777217; 123456790
            float | it is out of range | 1e39
            float | it is too near zero | 1e-50
            date | there is no such day | 2023-02-29; 1900-02-29; 2024-04-31; 2024-13-00; 0000-00-00 00:00:00; 13/13/2024; 05.13.2024
            date | it is not a date | 45418; yesterday; 2024-05; 2024-05/06
            date | it has a time of day | 2024-05-06 00:00:01
            time | there is no such time of day | 24:01; 23:59:60; 13:00 PM; 07:60:00
            time | it is not a time of day | 7; 12345; 839:00:00; 07:08:09.
            time | it is finer than a nanosecond | 07:08:09.0000000001
            time | it has a time zone | 07:08:09+02
            timestamp with time zone | clocks in America/New_York skip it | 2023-03-12 02:00:00
            timestamp with time zone | clocks in America/New_York show it twice | 2023-11-05 01:30:00
            timestamp with time zone | there is no such offset from UTC | 2024-05-06 07:08:09+25
            uuid | it is not a UUID | 1-1-1-1-1; 0000000g00000000000000000000000b
            json | it is not valid JSON near character 2 | {a:1}; 01; [,]; "\\; 1x
            list of bigint | it is not a JSON array | 1; {1,2}
            list of bigint | in element 2, it is not a whole number | [1,1.5]
            text(4) | it is longer than 4 characters | abcde; 😀😀😀😀😀
            """)
    void otherTextIsRefusedWithItsReason(String type, String reason, String texts) {
        for (String text : texts.split("; ", -1)) {
            assertThat(outcomes(column(Type.TEXT, text), type(type))).as(text).containsExactly("failed: " + reason);
        }
    }

    @Test
    void textPastTheLimitsIsRefusedUnread() {
        String digits = "1".repeat(5_000_000);
        for (Type type : new Type[] {Type.BIGINT, Type.DECIMAL, Type.DOUBLE, Type.TIMESTAMP}) {
            assertThat(outcomes(column(Type.TEXT, digits), type))
                    .containsExactly("failed: it is longer than 20000 characters");
        }
        assertThat(outcome("1" + ",000".repeat(4000), Type.DECIMAL)).hasToString("1" + "000".repeat(4000));
        assertThat(outcome("[".repeat(100_000), Type.JSON)).isEqualTo("failed: it is nested more than 1000 deep");
    }

    @Test
    void emptyTextIsNullUnlessTheTypeKeepsText() {
        for (Type type : Samples.TYPES) {
            assertThat(outcomes(column(Type.TEXT, ""), type)).containsExactly(TextForm.keepsText(type) ? "" : null);
        }
        assertThat(outcome("  ", Type.DATE)).isNull();
        assertThat(outcome(" ", Type.BYTES)).isEqualTo("bytes [32]");
    }
}
