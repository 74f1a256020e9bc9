package io.stagecoach.jdbc.mysql;

import io.stagecoach.api.ColumnBuilder;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.Locale;

/** Dates and times in MySQL's binary protocol, which leaves out trailing parts that are zero. */
final class PacketTimes {
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final int SECONDS_PER_DAY = 86_400;

    private PacketTimes() {}

    /** Year (two bytes), month, day; hour, minute, second; microseconds (four bytes). */
    static void date(byte[] packet, int position, int length, boolean withTime, ColumnBuilder out) {
        int year = length < 4 ? 0 : (int) PacketDecoder.unsigned(packet, position, 2);
        int month = length < 4 ? 0 : packet[position + 2];
        int day = length < 4 ? 0 : packet[position + 3];
        long seconds = length < 7 ? 0 : seconds(packet, position + 4);
        long micros = length < 11 ? 0 : PacketDecoder.unsigned(packet, position + 7, 4);
        if (month == 0 || day == 0 || day > Month.of(month).length(Year.isLeap(year))) {
            out.addSpecial(String.format(Locale.ROOT, "%04d-%02d-%02d", year, month, day)
                    + (withTime ? " " + clock(seconds, micros) : ""));
            return;
        }
        long days = LocalDate.of(year, month, day).toEpochDay();
        out.addPacked(withTime ? (days * SECONDS_PER_DAY + seconds) * MICROS_PER_SECOND + micros : days);
    }

    /** Sign, days (four bytes), hour, minute, second; microseconds (four bytes). */
    static void time(byte[] packet, int position, int length, ColumnBuilder out) {
        boolean negative = length > 0 && packet[position] != 0;
        long seconds = length < 8
                ? 0
                : PacketDecoder.unsigned(packet, position + 1, 4) * SECONDS_PER_DAY + seconds(packet, position + 5);
        long micros = length < 12 ? 0 : PacketDecoder.unsigned(packet, position + 8, 4);
        if (negative || seconds >= SECONDS_PER_DAY) {
            out.addSpecial((negative ? "-" : "") + clock(seconds, micros));
        } else {
            out.addPacked(seconds * MICROS_PER_SECOND + micros);
        }
    }

    private static long seconds(byte[] packet, int position) {
        return 3600L * packet[position] + 60L * packet[position + 1] + packet[position + 2];
    }

    private static String clock(long seconds, long micros) {
        return String.format(Locale.ROOT, "%02d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60)
                + (micros == 0 ? "" : String.format(Locale.ROOT, ".%06d", micros));
    }
}
