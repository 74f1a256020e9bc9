package io.stagecoach.datax;

import java.text.SimpleDateFormat;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * A job's {@code common.column}. Its zone is that of times in text, and of a database's zoneless times unless the URL
 * names another.
 */
final class Times {
    private static final String USUAL_ZONE = "GMT+8";

    private final ZoneId zone;
    private final Map<String, Object> formats = new LinkedHashMap<>();
    private final List<String> otherFormats;
    private ZoneId rowZone;

    Times(Section column) {
        zone = zone(column.word("timeZone").orElse(USUAL_ZONE), column, "timeZone");
        rowZone = zone;
        pattern(column, "datetimeFormat").ifPresent(pattern -> formats.put("timestampFormat", pattern));
        pattern(column, "dateFormat").ifPresent(pattern -> formats.put("dateFormat", pattern));
        pattern(column, "timeFormat").ifPresent(pattern -> formats.put("timeFormat", pattern));
        column.word("encoding").ifPresent(encoding -> formats.put("encoding", encoding));
        otherFormats = column.find("extraFormats") == null ? List.of("yyyyMMdd") : column.words("extraFormats");
        otherFormats.forEach(pattern -> check(pattern, column, "extraFormats"));
    }

    static ZoneId zone(String name, Section owner, String member) {
        try {
            return ZoneId.of(name.replaceFirst("^GMT([-+])(\\d:)", "GMT$10$2"), ZoneId.SHORT_IDS);
        } catch (DateTimeException e) {
            owner.refuse(member, "names the time zone \"" + name + "\", and there is none such");
            return ZoneOffset.UTC;
        }
    }

    static Optional<String> pattern(Section owner, String member) {
        Optional<String> pattern = owner.word(member);
        pattern.ifPresent(given -> check(given, owner, member));
        return pattern;
    }

    private static void check(String pattern, Section owner, String member) {
        try {
            SimpleDateFormat unused = new SimpleDateFormat(pattern, Locale.ENGLISH);
        } catch (IllegalArgumentException e) {
            owner.refuse(member, "is no pattern for times: " + e.getMessage());
        }
    }

    ZoneId zone() {
        return zone;
    }

    /** The zone of the rows' zoneless times, which is the reader's. */
    ZoneId rowZone() {
        return rowZone;
    }

    void readIn(ZoneId readers) {
        rowZone = readers;
    }

    /** The option {@code text} of a stage that only writes times as text. */
    Map<String, Object> forWriting() {
        Map<String, Object> spelling = new LinkedHashMap<>();
        if (!zone.equals(rowZone)) {
            spelling.put("timeZone", zone.getId());
        }
        spelling.putAll(formats);
        return spelling;
    }

    /** The same for one that may read them too. */
    Map<String, Object> forReading() {
        Map<String, Object> spelling = forWriting();
        if (!otherFormats.isEmpty()) {
            spelling.put("otherFormats", otherFormats);
        }
        return spelling;
    }
}
